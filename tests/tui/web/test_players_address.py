"""The address that players are given: kept, renewed, reachable and easy to scan."""

import re
import stat

import ifaddr
import pytest
import segno

from encounters.session.places import state_folder
from tests.support import GMSCREEN
from tests.support.battles import saved
from tests.support.program import gmscreen
from tests.support.serving import serving
from tests.support.terminal import Terminal
from tui.web.server import reachable_at

FOR_PHONES = "a.jsonl", "--host", "127.0.0.1"


def secret_of_a_start(*options):
    with serving(*FOR_PHONES, *options) as served:
        return served.address.path.strip("/")


def test_only_the_secret_address_shows_the_battle_and_any_other_says_what_to_do():
    saved("a.jsonl")
    with serving(*FOR_PHONES) as served:
        path = served.address.path
        assert len(path) > 22
        assert [served.request(path + tail).status for tail in ("", "events")] == [200, 200]
        for wrong in "/", "/events", f"/{'a' * 22}/", path[:-2] + "/":
            answer = served.request(wrong)
            text = answer.read().decode()
            assert (answer.status, "Ask your GM" in text, "Mira" in text, path in text) == (404, True, False, False)


def test_the_address_without_its_last_slash_leads_to_the_page():
    saved("a.jsonl")
    with serving(*FOR_PHONES) as served:
        answer = served.request(served.address.path[:-1])
        assert (answer.status, answer.getheader("Location")) == (302, served.address.path)


def test_the_secret_is_kept_in_private_until_it_is_renewed(tmp_path):
    first = secret_of_a_start()
    assert secret_of_a_start() == first
    second = secret_of_a_start("--new-address")
    assert secret_of_a_start() == second != first
    (kept,) = (path for path in tmp_path.rglob("*") if path.is_file() and second.encode() in path.read_bytes())
    assert (kept.parent, stat.S_IMODE(kept.stat().st_mode)) == (state_folder(), 0o600)


@pytest.mark.parametrize("spoilt", [b"", b"short", b"\xff" * 22])
def test_a_spoilt_secret_is_replaced(spoilt):
    state_folder().mkdir(parents=True)
    (state_folder() / "players-address").write_bytes(spoilt)
    assert re.fullmatch(r"[\w-]{22}", secret_of_a_start())


def test_a_renewal_that_cannot_start_changes_nothing():
    with serving(*FOR_PHONES) as served:
        ran = gmscreen("watch", *FOR_PHONES, "--web", "--new-address", "--port", served.address.port)
    assert ran.status and "cannot listen" in ran.err
    assert secret_of_a_start() in served.url


def test_with_nowhere_to_keep_the_secret_it_serves_and_says_so():
    state_folder().parent.write_text("a file, where a folder is needed")
    with serving(*FOR_PHONES) as served:
        assert "lasts until you stop it" in served.said and "stays the same" not in served.said
        assert served.request(served.address.path).status == 200


@pytest.mark.parametrize(
    ("adapters", "likeliest"),
    [
        ({"lo": "127.0.0.1", "virbr0": "192.168.122.1", "docker0": "172.17.0.1", "wlp3s0": "10.0.0.7"}, "10.0.0.7"),
        ({"bridge100": "192.168.64.1", "utun4": "192.168.9.5", "en0": "172.20.10.3"}, "172.20.10.3"),
        (
            {
                "VirtualBox Host-Only Ethernet Adapter": "192.168.56.4",
                "TAP-Windows Adapter V9": "192.168.8.6",
                "Bluetooth Device": "169.254.3.4",
                "Intel(R) Wi-Fi 6 AX201 160MHz": "10.1.1.20",
            },
            "10.1.1.20",
        ),
        ({"mystery0": "192.168.99.1", "eth0": "192.168.1.20"}, "192.168.1.20"),
        (
            {"Hyper-V Virtual Ethernet Adapter": "172.28.0.1", "Hyper-V Virtual Ethernet Adapter #2": "10.0.0.7"},
            "10.0.0.7",
        ),
        ({"lo": "127.0.0.1"}, "127.0.0.1"),
    ],
)
def test_a_real_adapter_comes_before_a_virtual_one(monkeypatch, adapters, likeliest):
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    assert reachable_at("0.0.0.0")[0][0] == likeliest


def test_the_qr_code_is_black_on_white_whatever_the_terminals_colours():
    with Terminal([GMSCREEN, "watch", *FOR_PHONES, "--web", "--port", "0"], (100, 40)) as term:
        term.wait_for("Ctrl+C")
        url = re.search(r"http://\S+", term.text)[0]
        squares = [list(row) for row in segno.make(url, error="l", micro=False).matrix_iter()]
        for y, row in enumerate(squares):
            cells = [term.screen.buffer[y // 2][x] for x in range(len(row))]
            inked = "█▄" if y % 2 else "█▀"
            shown = [cell.fg if cell.data in inked else cell.bg for cell in cells]
            assert shown == ["000000" if dark else "ffffff" for dark in row]
