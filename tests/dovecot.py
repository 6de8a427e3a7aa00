"""A real IMAP server on loopback, with one mailbox."""

import grp
import imaplib
import os
import pwd
import shutil
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.programs import eventually, free_port, require_program

CONFIG = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = 127.0.0.1
ssl = yes
ssl_cert = <{folder}/certificate.pem
ssl_key = <{folder}/key.pem
auth_failure_delay = 0
mail_fsync = never
mail_location = maildir:{folder}/mail/box
first_valid_uid = 1
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
passdb {{
  driver = static
  args = password=s3cret/word
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/mail
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
# Processes serve one connection after another, as starting them is most of what a poll costs.
service imap {{
  service_count = 0
  process_limit = 50
}}
service imap-login {{
  chroot =
  service_count = 0
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""


class Dovecot:
    def __init__(self, folder):
        self.program = require_program("dovecot")
        self.folder, self.port, self.tls_port = folder, free_port(), free_port()
        self.certificate = folder / "certificate.pem"
        account = pwd.getpwuid(os.getuid()) if os.getuid() else pwd.getpwnam("nobody")  # it will not run as root
        folder.chmod(0o755)
        (folder / "mail").mkdir()
        os.chown(folder / "mail", account.pw_uid, account.pw_gid)
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem"
        request += " -out certificate.pem -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
        subprocess.run([require_program("openssl"), *request.split()], cwd=folder, check=True, capture_output=True)
        names = {"user": account.pw_name, "group": grp.getgrgid(account.pw_gid).gr_name}
        (folder / "conf").write_text(CONFIG.format(folder=folder, port=self.port, tls_port=self.tls_port, **names))

    def url(self, scheme="imap", password="s3cret%2Fword", name="INBOX"):
        return f"{scheme}://play:{password}@127.0.0.1:{self.tls_port if scheme == 'imaps' else self.port}/{name}"

    def start(self):
        self.process = subprocess.Popen([self.program, "-F", "-c", self.folder / "conf"])

        def answers():
            assert self.process.poll() is None
            with suppress(OSError), self.session():
                return True

        eventually(answers, what="Dovecot")

    def stop(self):
        self.process.terminate()
        self.process.wait(30)

    @contextmanager
    def session(self):
        with imaplib.IMAP4("127.0.0.1", self.port, timeout=30) as client:
            client.login("play", "s3cret/word")
            yield client

    def put(self, message, flags=None, name="INBOX"):
        with self.session() as client:
            raw = message if isinstance(message, bytes) else message.as_bytes()
            assert client.append(name, flags, None, raw)[0] == "OK"

    def count(self, criteria, name="INBOX"):
        with self.session() as client:
            client.select(name, readonly=True)
            return len(client.search(None, criteria)[1][0].split())


@contextmanager
def running_dovecot():
    folder = Path(tempfile.mkdtemp(prefix="imap"))  # short enough for a socket, and open to Dovecot's account
    try:
        server = Dovecot(folder)
        server.start()
        try:
            yield server
        finally:
            server.stop()
    finally:
        shutil.rmtree(folder, ignore_errors=True)
