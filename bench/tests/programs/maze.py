"""A submission for the maze puzzle, which shares no code with ours."""

import sys

LEVEL = 36  # A cube is an integer. Each level is 6 by 6 bits, so that walls stop every step.
EXIT = 1 << (4 * LEVEL + 4 * 6 + 4)


def turns_of(cells: list[tuple[int, int]]) -> set[int]:
    turns = set()
    for _ in range(4):
        turns.add(sum(1 << (6 * row + column) for row, column in cells))
        cells = [(column, 4 - row) for row, column in cells]
    return turns


def waves(cube: int) -> list[int]:
    """The cells within 0, 1, 2... moves of the entrance, until the exit or nothing new."""
    reached = [cube & 1]
    while not reached[-1] & EXIT:
        cells = last = reached[-1]
        for step in (1, 6, LEVEL):
            cells |= (last << step | last >> step) & cube
        if cells == last:
            break
        reached.append(cells)
    return reached


def search(cube: int, layers: list[set[int]], best: int) -> int:
    level = 5 - len(layers)
    reached = waves(cube)
    if not layers:
        return min(best, len(reached) - 1) if reached[-1] & EXIT else best
    entries = reached[-1] >> (LEVEL * (level - 1)) if level else 1
    for index, turns in enumerate(layers):
        for plate in turns:
            if plate & entries and best > 12 and (level < 4 or plate << (4 * LEVEL) & EXIT):
                rest = layers[:index] + layers[index + 1:]
                best = search(cube | plate << (LEVEL * level), rest, best)
    return best


def main() -> None:
    values = sys.stdin.read().split()
    layers = [
        turns_of([divmod(at, 5) for at in range(25) if values[25 * layer + at] == "1"])
        for layer in range(5)
    ]
    best = search(0, layers, 999)
    print(-1 if best == 999 else best)


main()
