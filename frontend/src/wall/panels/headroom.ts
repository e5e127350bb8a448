/** The top left of a plot, as parts of its width and height. */
export interface Corner {
  readonly width: number;
  readonly height: number;
}

export type Point = [x: number, y: number];

const MARGIN = 1.04;
const LEAST_FREE_HEIGHT = 0.15;

/** The lowest top for the y axis that shows every point and keeps them all out of the corner. */
export function axisTop(points: readonly Point[], xMax: number, corner: Corner): number {
  const freeHeight = Math.max(LEAST_FREE_HEIGHT, 1 - corner.height);
  const needed = ([x, y]: Point) => (x < corner.width * xMax ? y / freeHeight : y);
  return points.reduce((top, point) => Math.max(top, needed(point) * MARGIN), 0) || 1;
}
