"""`watch --web`, running on a free port of loopback."""

import http.client
import re
import signal
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import urlsplit

from tests.support import GMSCREEN


@dataclass
class Served:
    process: subprocess.Popen
    said: str

    @property
    def url(self):
        return re.search(r"http://\S+", self.said)[0]

    @property
    def address(self):
        return urlsplit(self.url)

    def request(self, path, method="GET", **headers):
        connection = http.client.HTTPConnection(self.address.hostname, self.address.port, timeout=10)
        connection.request(method, path, headers=headers)
        return connection.getresponse()


@contextmanager
def serving(*arguments, port=0):
    command = [GMSCREEN, "watch", *map(str, arguments), "--web", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8") as server:
        try:
            said = ""
            while "Ctrl+C" not in said:
                said += next(server.stdout)
            yield Served(server, said)
        finally:
            server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.stdout.read()
    assert server.returncode == 0
