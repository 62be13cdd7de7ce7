"""harf password: sets or resets the teacher's password, and turns network access on or off."""

import argparse
import getpass
import sys

from harf.core.errors import InputError
from harf.kiosk.folders import add_data_dir_option
from harf.storage.access import Access, hash_password


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_dir_option(parser)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--stdin", action="store_true", help="read the password from standard input")
    source.add_argument("--hash", metavar="H", help="store a hash that was made when flashing")
    parser.add_argument(
        "--network", choices=("on", "off"), help="let a phone sign in; on its own, keeps the password"
    )


def run(arguments: argparse.Namespace) -> None:
    access = Access(arguments.data_dir)
    password_hash = arguments.hash
    if arguments.stdin:
        password_hash = hash_password(sys.stdin.readline().rstrip("\r\n"))
    elif password_hash is None and not (arguments.network and access.policy.password_hash):
        password_hash = hash_password(_ask())
    network = None if arguments.network is None else arguments.network == "on"
    access.set(password_hash=password_hash, network=network)
    print(f"Saved in {arguments.data_dir}. Network access is {'on' if access.policy.network else 'off'}.")


def _ask() -> str:
    if not sys.stdin.isatty():
        raise InputError("There is no terminal to ask for the password; pipe it in with --stdin.")
    password = getpass.getpass("New password for the teacher's page: ")
    if password != getpass.getpass("The same again: "):
        raise InputError("The two passwords differ; run `harf password` again.")
    return password
