"""The self-signed certificate, without which a browser gives a page no microphone."""

from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from voice_game.durable import write_durably
from voice_game.log import logged

_LIFE = timedelta(days=800)  # Apple refuses more than 825.
_MARGIN = timedelta(days=2)  # For a phone whose clock differs.


def certificate_for(address: str, folder: Path) -> Path:
    """With its key. It is kept, since a browser warns again of every new one."""
    path = folder / f"{address}.pem"
    if not _is_usable(path):
        write_durably(path, _new_certificate(address))
    return path


def _is_usable(path: Path) -> bool:
    if path.exists():
        with logged("The phone's certificate is damaged", ValueError):
            serialization.load_pem_private_key(pem := path.read_bytes(), None)
            kept, now = x509.load_pem_x509_certificate(pem), datetime.now(UTC)
            return kept.not_valid_before_utc < now < kept.not_valid_after_utc - _MARGIN
    return False


def _new_certificate(address: str) -> bytes:
    """Anyone on the network can read it, so it names nothing but the address."""
    key, start = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC) - _MARGIN
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, address)])
    certificate = (
        x509.CertificateBuilder(
            name, name, key.public_key(), x509.random_serial_number(), start, start + _LIFE
        )
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(IPv4Address(address))]), False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return private + certificate.public_bytes(pem)
