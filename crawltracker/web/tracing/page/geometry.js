// Points are [x, y]. On the picture they are its pixels; "upright" points are those after the picture is turned.

export const distance = ([x, y], [u, v]) => Math.hypot(x - u, y - v);

export const between = ([x, y], [u, v], share) => [x + (u - x) * share, y + (v - y) * share];

export function turned([x, y], degrees) {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return [x * cos - y * sin, x * sin + y * cos];
}

export function bounds(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  return [[Math.min(...xs), Math.min(...ys)], [Math.max(...xs), Math.max(...ys)]];
}

export const corners = ([x, y], [u, v]) => [[x, y], [u, y], [u, v], [x, v]];

export const open = (points) => (points.length ? `M${points.join("L")}` : "");

export const closed = (rings) => rings.map((ring) => `${open(ring)}Z`).join("");

// By the even-odd rule.
export function inside(rings, [x, y]) {
  let isInside = false;
  for (const ring of rings) {
    ring.forEach(([x1, y1], place) => {
      const [x2, y2] = ring.at(place - 1);
      if (y1 > y !== y2 > y && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1)) isInside = !isInside;
    });
  }
  return isInside;
}

// The same path, with a point at least every `step`.
export function dense(points, step) {
  const onward = points.slice(1).flatMap((point, place) => {
    const count = Math.ceil(distance(points[place], point) / step);
    return Array.from({ length: count }, (_, each) => between(points[place], point, (each + 1) / count));
  });
  return [points[0], ...onward];
}

// The same path without the bends that are smaller than `slack`.
export function simplified(points, slack) {
  const [first, last] = [points[0], points.at(-1)];
  const length = distance(first, last);
  const astray = points.map(([x, y]) =>
    length
      ? Math.abs((last[0] - first[0]) * (first[1] - y) - (first[0] - x) * (last[1] - first[1])) / length
      : distance(first, [x, y]),
  );
  const worst = astray.indexOf(Math.max(...astray));
  if (astray[worst] <= slack) return [first, last];
  return [...simplified(points.slice(0, worst + 1), slack), ...simplified(points.slice(worst), slack).slice(1)];
}
