"""Stands before an IMAP server, counts sign-ins, and answers some commands as a provider in trouble does."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

WITHHELD = b"%(tag)s NO [UNAVAILABLE] Some messages could not be fetched\r\n"
NIL = b"* 1 FETCH (UID 1 BODY[] NIL)\r\n%(tag)s OK Done\r\n"
SILENCE = b""


class ImapProxy(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, server_port):
        super().__init__(("127.0.0.1", 0), _Conversation)
        self.server_port, self.port = server_port, self.server_address[1]
        self.answers = {}  # by how a command begins
        self.commands = []
        self.clients = []

    def count(self, verb):
        return sum(command.startswith(verb) for command in self.commands)

    def hang_up(self):
        for client in self.clients:
            with suppress(OSError):
                client.shutdown(socket.SHUT_RDWR)


class _Conversation(socketserver.StreamRequestHandler):
    disable_nagle_algorithm = True

    def handle(self):
        self.server.clients.append(self.request)
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.server.server_port)) as upstream:
            threading.Thread(target=self._pass_answers, args=(upstream,), daemon=True).start()
            for line in self.rfile:
                tag, _, command = line.partition(b" ")
                self.server.commands.append(command)
                answers = [answer for start, answer in dict(self.server.answers).items() if command.startswith(start)]
                if answers:
                    self.request.sendall(answers[0] % {b"tag": tag})
                else:
                    upstream.sendall(line)
            upstream.shutdown(socket.SHUT_RDWR)

    def _pass_answers(self, upstream):
        with suppress(OSError):
            while block := upstream.recv(65536):
                self.request.sendall(block)


@contextmanager
def proxy_for(dovecot):
    with ImapProxy(dovecot.port) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
            proxy.hang_up()
