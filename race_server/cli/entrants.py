"""`race-server entrants`: what an import would read."""

import json
from typing import BinaryIO

import click

from race_server.tournaments.lists.reader import MAX_BYTES, read_entrants
from race_server.wire.errors import Refusal


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--column", help="The heading, or the number from 1, of the column of names.")
@click.option("--json", "as_json", is_flag=True, help="Print the names and warnings as JSON.")
def entrants(file: BinaryIO, column: str | None, as_json: bool) -> None:
    """Show the names that a tournament would import from FILE."""
    try:
        found = read_entrants(file.read(MAX_BYTES + 1), column)
    except Refusal as refusal:
        hint = " Pass it as --column." if "columns" in refusal.details else ""
        raise click.ClickException(refusal.message + hint) from None
    if as_json:
        click.echo(json.dumps({"names": found.names, "warnings": found.warnings}))
        return
    click.echo("\n".join(found.names))
    for warning in found.warnings:
        click.echo(f"warning: {warning}", err=True)
