"""`reactcli doctor`."""

import sys
from typing import Annotated

import typer

from reactcli.cli import output
from reactcli.cli.options import LIBRARY, Json, flags
from reactcli.cli.progress import confirm
from reactcli.settings import Settings

STYLES = {"ok": "green", "warning": "yellow", "failed": "red"}


@flags(*LIBRARY, "model", "base_url")
def doctor(
    settings: Settings,
    repair: Annotated[
        bool, typer.Option("--repair", "--fix", help="Repair without asking.")
    ] = False,
    as_json: Json = False,
) -> int:
    """Check models, servers, OCR, the disk and the library, and repair the library."""
    from reactcli.api.health import examine

    findings = examine(settings)
    mendable = [finding for finding in findings if finding.repair]
    problems = " ".join(finding.message for finding in mendable)
    if mendable and (repair or sys.stdin.isatty()) and confirm(f"{problems} Repair now?", repair):
        for finding in mendable:
            assert finding.repair
            finding.repair()
        findings = examine(settings)
    rows = [
        {
            "check": finding.check,
            "status": finding.status,
            "message": finding.message + " Run `reactcli doctor --repair`." * bool(finding.repair),
        }
        for finding in findings
    ]
    if as_json:
        output.emit({"checks": rows})
    for row in () if as_json else rows:
        status = f"{row['status']:<9}", STYLES[row["status"]]
        output.say(status, (f"{row['check']:<10}", "bold"), row["message"])
    return int(any(finding.status == "failed" for finding in findings))
