const METRES_PER_DEGREE = 111_195;

interface Place {
  lat: number | null;
  lon: number | null;
}

/** Metres east and north of one point from another. Over the length of a street the earth is flat enough. */
export function eastOf(lon: number, fromLon: number, cosLat: number): number {
  const degrees = lon - fromLon;

  return (degrees - 360 * Math.round(degrees / 360)) * cosLat * METRES_PER_DEGREE;
}

export function northOf(lat: number, fromLat: number): number {
  return (lat - fromLat) * METRES_PER_DEGREE;
}

export function cosOf(lat: number): number {
  return Math.cos((lat * Math.PI) / 180);
}

/** Zero if either place is unknown. */
export function metresBetween(a: Place, b: Place): number {
  if (a.lat === null || a.lon === null || b.lat === null || b.lon === null) return 0;

  const east = eastOf(b.lon, a.lon, cosOf(a.lat));
  const north = northOf(b.lat, a.lat);

  return Math.sqrt(east * east + north * north);
}
