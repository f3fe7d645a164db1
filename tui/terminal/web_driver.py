"""Textual's driver for `textual serve`, reading through our parser."""

import json
from codecs import getincrementaldecoder

from textual.drivers._byte_stream import ByteStream
from textual.drivers._input_reader import InputReader
from textual.drivers.web_driver import WebDriver
from textual.messages import ExitApp

from tui.terminal.parser import OrderedParser

_TYPED = "D"


class BrowserDriver(WebDriver):
    """The server sends packets on standard input. Each holds what was typed, or news such as a new size."""

    def run_input_thread(self) -> None:
        packets, parser = ByteStream(), OrderedParser()
        decode = getincrementaldecoder("utf-8")("replace").decode
        for data in InputReader(timeout=0.03):
            if self.exit_event.is_set():
                return
            for kind, payload in packets.feed(data) if data else ():
                if kind == _TYPED:
                    for message in parser.feed(decode(payload)):
                        self.process_message(message)
                elif (news := json.loads(payload)).get("type") != "exit":
                    self.on_meta(news.get("type"), news)
            for message in parser.tick():
                self.process_message(message)
        # The server has gone, and the battle's log must be let go.
        self.send_message(ExitApp())
