"""The examples in C2SP's signed-note, tlog-cosignature and tlog-witness."""

from base64 import b64decode

import pytest

from casino import signing
from wallets.log import cosigning, notes
from wallets.log.notes import Cosignature, Head, Key

VKEY = "example.com/foo+530d903a+AekyeRrm56hApGFkyQR4ZCbV54Id2LKaANYcrnKv3U2k"
BODY = "example.com/behind-the-sofa\n20852163\nCsUYapGGPo4dkMgIAUqom/Xajj7h2fB2MPA3j2jxq2I=\n"
SIGNED = (
    f"{BODY}\n— example.com/behind-the-sofa Az3grlgtzPICa5OS8npVmf1Myq/5IZniMp+ZJurmRDeOoRDe4URYN7"
    "u5/Zhcyv2q1gGzGku9nTo+zyWE+xeMcTOAYQ8=\n"
)
COSIGNATURE = (
    "— witness.example.com/w1 jWbPPwAAAABkGFDLEZMHwSRaJNiIDoe9DYn/zXcrtPHeolMI5OWXEhZCB9dlrDJsX3b2"
    "oyin1nPZqhf5nNo0xUe+mbIUBkBIfZ+qnA==\n"
)
PROOF = """PlRNCrwHpqhGrupue0L7gxbjbMiKA9temvuZZDDpkaw=
jrJZDmY8Y7SyJE0MWLpLozkIVMSMZcD5kvuKxPC3swk=
5+pKlUdi2LeF/BcMHBn+Ku6yhPGNCswZZD1X/6QgPd8=
/6WVhPs2CwSsb5rYBH5cjHV/wSmA79abXAwhXw3Kj/0=
"""


def test_a_vkey_is_read_and_written_and_verifies_its_note():
    key = Key.read(VKEY)
    assert (key.name, key.kind, str(key)) == ("example.com/foo", notes.ED25519, VKEY)
    line = b64decode(
        "Uw2QOkn8srV1yJGh2VYRlL1Tnagv1YEq6TfXppzi2ONncAlTgK7Ztg1ERYNZXsYjOBH3mFXmRKuwHjG1Yu72IneyaQM="
    )
    assert line[:4] == key.id
    assert signing.verify_bytes(key.public_key, b"This is an example message.\n", line[4:])
    with pytest.raises(notes.Malformed, match="not a witness's key"):
        notes.witness_key(VKEY)


def test_a_cosigned_checkpoint_and_the_message_that_was_cosigned(monkeypatch):
    """The example gives no public key, so only the signature's own check is left out."""
    head, checked = Head.read(SIGNED + COSIGNATURE), []
    assert (str(head), head.cosigners) == (SIGNED + COSIGNATURE, ["witness.example.com/w1"])
    monkeypatch.setattr(Key, "id", bytes.fromhex("8d66cf3f"))
    monkeypatch.setattr(signing, "verify_bytes", lambda *given: checked.append(given) or True)
    found = head.cosignature(Key("witness.example.com/w1", notes.COSIGNATURE, "00" * 32))
    ((_, message, signature),) = checked
    assert (message.decode(), len(signature)) == (f"cosignature/v1\ntime 1679315147\n{BODY}", 64)
    assert (found.when, found.line) == ("2023-03-20 12:25:47 UTC", head.signatures[1])


def test_a_request():
    hashes, head = [b64decode(it) for it in PROOF.split()], Head.read(SIGNED)
    assert cosigning.request(20852014, hashes, head).decode() == f"old 20852014\n{PROOF}\n{SIGNED}"
    assert cosigning.request(0, [], head).decode() == f"old 0\n\n{SIGNED}"


def test_the_latest_time_that_it_allows_can_be_shown():
    assert Cosignature(Key.read(VKEY), 2**63 - 1, b"").when.startswith("9999")
