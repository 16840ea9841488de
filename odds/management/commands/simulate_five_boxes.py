from odds.management.boxes import BoxesCommand


class Command(BoxesCommand):
    help = "Estimates the edge against a player who makes best use of a game's five boxes."
    boxes = 5
    usual_rounds = 100_000
