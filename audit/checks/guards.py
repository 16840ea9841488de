from audit.report import Report
from casino import guards


def check(report: Report) -> None:
    for name in guards.missing():
        report.find(f"guard {name}", "It is missing from the database, or switched off.")
