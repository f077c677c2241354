"""Writes places.csv and outlines.txt from Natural Earth. README.md says how to run it."""

import lzma
import math
import sys
from collections import defaultdict
from pathlib import Path

import numpy
import rdata
import shapely

EARTH_KM = 6371
URALS = 60


def layer(name):
    """The rows of one layer of the R package, each with its `shape`."""
    stem = Path(sys.argv[1]) / "Rdata"
    start, length = rdata.read_rds(f"{stem}.rdx")["variables"][name]
    packed = Path(f"{stem}.rdb").read_bytes()[start + 5 : start + length]
    filters = [{"id": lzma.FILTER_LZMA2, "dict_size": 1 << 26}]
    parsed = rdata.parser.parse_data(
        lzma.decompress(packed, lzma.FORMAT_RAW, filters=filters), extension=".rds"
    )
    frame = rdata.conversion.convert(parsed, default_encoding="utf8")
    for row, shape in zip(frame.data.to_dict("records"), frame.polygons, strict=True):
        rings = [
            shapely.Polygon(numpy.asarray(ring.coords))
            for ring in shape.Polygons
            if not ring.hole[0]
        ]
        if row["admin"] != "Antarctica":
            yield {**row, "shape": shapely.MultiPolygon(rings).buffer(0)}


def patches(shape):
    """Longitude, latitude and area of a shape's part in each cell of two degrees."""
    for part in shapely.get_parts(shape):
        west, south, east, north = map(math.floor, part.bounds)
        for x in range(west, east + 1, 2):
            for y in range(south, north + 1, 2):
                patch = shapely.clip_by_rect(part, x, y, x + 2, y + 2)
                if patch.area > 0:
                    at = patch.centroid
                    yield at.x, at.y, patch.area * math.cos(math.radians(at.y))


def disc(land):
    """The centre of mass on the sphere, and the radius of a disc that is as widely spread."""
    x, y, area = numpy.array(land).T
    x, y = numpy.radians(x), numpy.radians(y)
    points = numpy.array([numpy.cos(y) * numpy.cos(x), numpy.cos(y) * numpy.sin(x), numpy.sin(y)])
    centre = points @ area
    centre /= numpy.linalg.norm(centre)
    spread = 2 * numpy.average(numpy.arccos(numpy.clip(centre @ points, -1, 1)) ** 2, weights=area)
    radius = EARTH_KM * math.sqrt(max(spread, area.sum() * math.radians(1) ** 2 / math.pi))
    return (
        math.degrees(math.asin(centre[2])),
        math.degrees(math.atan2(centre[1], centre[0])),
        radius,
    )


# Of two places with one name, that of the later kind is kept.
kinds = states, regions, continents, countries, units = [defaultdict(list) for _ in range(5)]
for row in layer("states50"):
    if row["iso_a2"] in ("US", "CA"):
        states[row["name"]] += patches(row["shape"])
for row in layer("map_units50"):
    land = list(patches(row["shape"]))
    units[row["geounit"]] += land
    countries[row["admin"]] += land
    if row["continent"] == "Europe":
        land = [patch for patch in land if -30 < patch[0] < URALS]
    if not row["continent"].startswith("Seven seas"):
        regions[row["subregion"]] += land
        continents[row["continent"]] += land
places = {name: land for kind in kinds for name, land in kind.items() if land}
with open("places.csv", "w", encoding="utf8") as file:
    file.write("name,latitude,longitude,radius_km\n")
    for name in sorted(places):
        file.write("{},{:.1f},{:.1f},{:.0f}\n".format(name, *disc(places[name])))

land = shapely.union_all([row["shape"].buffer(0.02) for row in layer("countries110")])
with open("outlines.txt", "w") as file:
    for part in shapely.get_parts(land.simplify(0.2)):
        for ring in [part.exterior, *part.interiors]:
            if shapely.Polygon(ring).area > 0.3:
                tenths = numpy.rint(10 * numpy.array(ring.coords[:-1])).astype(int)
                file.write(" ".join(map(str, tenths.flat)) + "\n")
