"""Rebuilds the log's tree from the entries, and compares it with the stored one and kept heads."""

from collections.abc import Sequence

from django.db.models import BigIntegerField, Max
from django.db.models.functions import Cast

from backoffice.audit import kept_files
from backoffice.audit.chains import Line
from backoffice.audit.report import Report
from wallets.log import merkle, tree
from wallets.log.notes import Head
from wallets.models import Log, LogNode


class Tree:
    """Follows the sealed entries in order. It stops at a gap, since no root can be had past one."""

    def __init__(self, report: Report, heads: Sequence[Head]) -> None:
        self.report, self.heads = report, heads
        # The row itself is read last, so that a spoiled one cannot stop the check of the entries.
        self.size = Log.objects.aggregate(it=Max(Cast("size", BigIntegerField()), default=0))["it"]
        self.edge = merkle.Edge()
        self.sizes = {self.size, *(head.size for head in heads)}
        self.edges = {0: merkle.Edge()}  # As it was at each of `sizes`.
        self.nodes_differ = False

    def check(self, lines: Sequence[Line]) -> None:
        nodes: list[LogNode] = []
        for line in lines:
            if line.position != self.edge.size + 1:
                break
            built = tree.add(self.edge, tree.content_of(line.state.hash))
            if self.edge.size <= self.size:
                nodes += built
                self.report.leaves += 1
            if self.edge.size in self.sizes:
                self.edges[self.edge.size] = merkle.Edge(self.edge.size, [*self.edge.hashes])
        for height in sorted({node.height for node in nodes}):
            self._check_nodes([node for node in nodes if node.height == height])

    def finish(self) -> None:
        for head in self.heads:
            if problem := self._problem_with(head):
                is_current = Log.objects.filter(origin=head.origin).exists()
                restored = "" if is_current else " It is from before a restore."
                self.report.find(kept_files.name_of(head), problem + restored)
        with self.report.unless_unreadable("the log"):
            if problem := self._problem_with_log(Log.objects.get()):
                self.report.find("the log", problem)

    def _problem_with_log(self, log: Log) -> str | None:
        if log.size not in self.edges:
            return f"It has size {log.size}, {self._cut_off()}"
        if [it.hex() for it in self.edges[log.size].hashes] != log.edge:
            return "Its root is not that of the sealed entries."
        if LogNode.objects.filter(height=tree.LEVELS, number__gte=log.size >> tree.LEVELS).exists():
            return f"It has nodes past its size of {log.size}: it has been wound back."
        return None

    def _check_nodes(self, nodes: Sequence[LogNode]) -> None:
        """Report only the first node that differs. After a rewritten entry, all may."""
        numbers = nodes[0].number, nodes[-1].number
        stored = LogNode.objects.filter(height=nodes[0].height, number__range=numbers)
        hashes = dict(stored.values_list("number", "hash"))
        for node in nodes:
            if hashes.get(node.number) != node.hash and not self.nodes_differ:
                self.nodes_differ = True
                self.report.find("the log", f"Its hash of {node} is not that of those entries.")

    def _problem_with(self, head: Head) -> str | None:
        if head.size not in self.edges:
            return f"It covers {head.size} entries, {self._cut_off()}"
        if self.edges[head.size].root() != head.root:
            return f"The ledger up to position {head.size} has been rewritten."
        return None

    def _cut_off(self) -> str:
        return f"but the ledger is cut off after position {self.edge.size}."
