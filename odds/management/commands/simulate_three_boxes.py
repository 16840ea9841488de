from odds.management.boxes import BoxesCommand


class Command(BoxesCommand):
    help = "Estimates the edge against a player who makes best use of a game's three boxes."
    boxes = 3
    usual_rounds = 5_000
