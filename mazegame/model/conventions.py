"""The choices in which learners' programs differ, so that a trace can match their own."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Conventions:
    coordinates_from: int = 1
    distances_from: int = 0
    numbers: str = "distance"  # or "order"
    stop: str = "leaves"  # when the exit "joins" or "leaves" the queue, or the queue is "empty"
    floor_rows: int = 0  # the rows of one floor, in a maze that has several
    bottom_row: int = 0  # its index, if rows are counted upwards from it

    def row_number(self, row: int) -> int:
        return self.coordinates_from + (self.bottom_row - row if self.bottom_row else row)

    def pair(self, cell: tuple[int, ...]) -> str:
        """Of a cell, or of a place that names its floor already."""
        place = (*divmod(cell[0], self.floor_rows), cell[1]) if self.floor_rows and len(cell) == 2 else cell
        numbers = [each + self.coordinates_from for each in place]
        numbers[-2] = self.row_number(place[-2])
        return ", ".join(map(str, numbers))

    def name(self, cell: tuple[int, ...]) -> str:
        return f"({self.pair(cell)})"
