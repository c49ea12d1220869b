import { describe, expect, test } from 'vitest';
import { HexGrid } from 'wayfast';
import { seededRandom } from '../../build/random.js';
import { at, expectError } from '../support/expect.js';

const SIZE = 20;

/** The centre of a hex, straight from the meaning of the layout's name. */
function centreOf(layout, { x, y }) {
  const [place, line] = layout.endsWith('r') ? [x, y] : [y, x];
  const shift = line % 2 === 0 ? 0 : layout.startsWith('odd') ? 0.5 : -0.5;
  const [along, across] = [Math.sqrt(3) * SIZE * (place + shift), 1.5 * SIZE * line];
  return layout.endsWith('r') ? at(along, across) : at(across, along);
}

describe.each(['odd-r', 'even-r', 'odd-q', 'even-q'])('in the layout %s', (layout) => {
  const hexes = Array.from({ length: 169 }, (_, index) => at((index % 13) - 6, Math.floor(index / 13) - 6));

  test.each([at(0, 0), at(-3, 5)])('a pixel belongs to the hex with the nearest centre, with origin %o', (origin) => {
    const map = HexGrid.fromRows(['..', '..'], { layout, origin });
    const roll = seededRandom(1);
    for (let trial = 0; trial < 300; trial++) {
      const pixel = at(SIZE * (14 * roll() - 7), SIZE * (14 * roll() - 7));
      const gapOf = (hex) => Math.hypot(centreOf(layout, hex).x - pixel.x, centreOf(layout, hex).y - pixel.y);
      const nearest = hexes.reduce((best, hex) => (gapOf(hex) < gapOf(best) ? hex : best));
      expect(map.fromPixel(pixel, SIZE)).toEqual(nearest);
      expect(map.toPixel(nearest, SIZE).x).toBeCloseTo(centreOf(layout, nearest).x, 9);
      expect(map.toPixel(nearest, SIZE).y).toBeCloseTo(centreOf(layout, nearest).y, 9);
    }
  });
});

test('a missing size or a bad position is refused by name', () => {
  const map = HexGrid.fromRows(['..'], { layout: 'odd-r' });
  expectError(() => map.toPixel(at(0, 0)), 'INVALID_ARGUMENT', 'size');
  expectError(() => map.fromPixel(at(0, 0), 0), 'INVALID_ARGUMENT', 'size');
  expectError(() => map.fromPixel(at(Number.NaN, 0), 1), 'INVALID_ARGUMENT', 'pixel');
  expectError(() => map.fromPixel(undefined, 1), 'INVALID_ARGUMENT', 'pixel');
});
