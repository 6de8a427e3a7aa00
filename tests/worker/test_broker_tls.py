import subprocess
from contextlib import suppress
from socket import create_connection

import pytest
from kombu.exceptions import OperationalError

from service.base.settings import load_settings
from tests.programs import eventually, free_port, require_program
from tests.sink import certificate_for
from worker.tasks import create_celery


@pytest.fixture
def redis_with(tmp_path):
    servers = []

    def start(made_for):
        port, (_, certificate) = free_port(), certificate_for(made_for, tmp_path)
        options = f"--bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no --loglevel warning"
        options += " --tls-cert-file tls.pem --tls-key-file tls.key"
        servers.append(subprocess.Popen([require_program("redis-server"), *options.split()], cwd=tmp_path))

        def answers():
            with suppress(OSError), create_connection(("127.0.0.1", port)):
                return True

        eventually(answers, what="Redis")
        return f"rediss://127.0.0.1:{port}/0", certificate

    yield start
    for server in servers:
        server.kill()
        server.wait()


def connect(url, tmp_path):
    settings = load_settings({"SEAPOST_HOME": str(tmp_path), "SEAPOST_BROKER_URL": url})
    with create_celery(settings) as celery, celery.connection_for_write() as connection:
        return connection.ensure_connection(max_retries=0).connected


def test_rediss_needs_a_trusted_certificate(redis_with, tmp_path, monkeypatch):
    url, certificate = redis_with("IP:127.0.0.1")
    with pytest.raises(OperationalError, match="CERTIFICATE_VERIFY_FAILED"):
        connect(url, tmp_path)
    assert connect(f"{url}?ssl_ca_certs={certificate}", tmp_path)
    assert connect(f"{url}?ssl_cert_reqs=none", tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert connect(url, tmp_path)


@pytest.mark.parametrize("options", ["", "&ssl_cert_reqs=required"])
def test_rediss_refuses_a_certificate_for_another_host(redis_with, tmp_path, options):
    url, certificate = redis_with("DNS:other.example.org")
    with pytest.raises(OperationalError, match="mismatch"):
        connect(f"{url}?ssl_ca_certs={certificate}{options}", tmp_path)
