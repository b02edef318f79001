"""The enclosed condition, straight from its definition."""

import networkx as nx
import shapely


def enclosed(sky, owned, own_excluded=False):
    counted = [star for star in sky.stars if not (own_excluded and star in owned)]
    points, best = [sky.points[star] for star in counted], 0
    for cycle in nx.simple_cycles(nx.Graph(sky.links_among(owned))) if counted else ():
        polygon = shapely.Polygon([sky.points[star] for star in cycle])
        if polygon.is_valid:
            inside = shapely.contains_xy(polygon, points)
            best = max(best, sum(sky.stars[star].size for star, held in zip(counted, inside, strict=True) if held))
    return best
