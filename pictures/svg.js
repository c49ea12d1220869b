// The shapes of the manual's pictures. Each picture has a white background of its own, so it reads on light and dark pages alike.

export const COLOURS = {
  ground: '#eef1f5',
  line: '#cdd4dd',
  wall: '#4b5563',
  text: '#1f2937',
  blue: '#1f6fd6',
  paleBlue: '#c7dcf7',
  orange: '#d9620b',
  paleOrange: '#f8d9b8',
  green: '#1a8a4a',
  white: '#fff',
};

const MARGIN = 14;
const LINE_HEIGHT = 18;

const round = (number) => Math.round(number * 10) / 10;
const escapeText = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');

/** One part of a picture. Positions and radii are in the map's units, and the widths of lines are in pixels. */
export class Panel {
  shapes = [];

  /** `scale` is the number of pixels in a unit. A caption may have several lines. */
  constructor({ width, height, scale, caption = '' }) {
    Object.assign(this, { width: width * scale, height: height * scale, scale, caption });
  }

  /** The data of an SVG path through these points. */
  trace(points) {
    return `M${points.map(({ x, y }) => `${round(x * this.scale)} ${round(y * this.scale)}`).join(' ')}`;
  }

  polygons(polygons, fill, stroke = 'none') {
    const data = polygons.map((points) => `${this.trace(points)}z`).join('');
    this.shapes.push(`<path d="${data}" fill="${fill}" stroke="${stroke}"/>`);
  }

  lines(lines, stroke, width = 2.5, isDashed = false) {
    const data = lines.map((points) => this.trace(points)).join('');
    const dashes = isDashed ? ' stroke-dasharray="4 5"' : '';
    this.shapes.push(`<path d="${data}" fill="none" stroke="${stroke}" stroke-width="${width}"${dashes}/>`);
  }

  /** A line of no length with round ends is a disc, and takes fewer bytes than a circle. */
  discs(centres, radius, colour) {
    const data = centres.map((centre) => `${this.trace([centre])}h0`).join('');
    this.shapes.push(`<path d="${data}" stroke="${colour}" stroke-width="${round(2 * radius * this.scale)}"/>`);
  }

  /** A path with a dot at its start and a ring at its goal. */
  route(points, colour = COLOURS.blue) {
    this.lines([points], colour);
    this.discs([points[0], points.at(-1)], 5.5 / this.scale, colour);
    this.discs([points.at(-1)], 3 / this.scale, COLOURS.white);
  }

  label({ x, y }, text, size = 13) {
    const place = `x="${round(x * this.scale)}" y="${round(y * this.scale + size / 3)}"`;
    this.shapes.push(`<text ${place} font-size="${size}">${escapeText(text)}</text>`);
  }
}

export function box(x, y, width, height) {
  return [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
}

export const centreOf = ({ x, y }) => ({ x: x + 0.5, y: y + 0.5 });

/** A panel that shows these rows of a grid, with `#` for a wall and `m` for mud. */
export function gridPanel(rows, scale, caption) {
  const [width, height] = [rows[0].length, rows.length];
  const panel = new Panel({ width, height, scale, caption });
  const runsOf = (pattern) =>
    rows.flatMap((row, y) => [...row.matchAll(pattern)].map((run) => box(run.index, y, run[0].length, 1)));
  const columns = Array.from({ length: width + 1 }, (_, x) => box(x, 0, 0, height).slice(1, 3));
  const lines = Array.from({ length: height + 1 }, (_, y) => box(0, y, width, 0).slice(0, 2));
  panel.polygons([box(0, 0, width, height)], COLOURS.ground);
  if (rows.join('').includes('m')) panel.polygons(runsOf(/m+/g), COLOURS.paleOrange);
  if (scale >= 16) panel.lines([...columns, ...lines], COLOURS.line, 1);
  panel.polygons(runsOf(/#+/g), COLOURS.wall);
  return panel;
}

/** Puts panels side by side, each over its caption, and returns the text of the SVG file. */
export function picture(title, panels) {
  const captions = panels.map(({ caption }) => (caption ? caption.split('\n') : []));
  const bottom = Math.max(...panels.map(({ height }) => height));
  const height = round(bottom + 2 * MARGIN + LINE_HEIGHT * Math.max(...captions.map(({ length }) => length)));
  let left = MARGIN;
  const groups = panels.map(({ width, shapes }, index) => {
    const texts = captions[index].map(
      (text, line) =>
        `<text x="${round(width / 2)}" y="${round(bottom + LINE_HEIGHT * (line + 1) + 2)}">${escapeText(text)}</text>`,
    );
    const group = `<g transform="translate(${left} ${MARGIN})">\n${[...shapes, ...texts].join('\n')}\n</g>`;
    left = round(left + width + MARGIN);
    return group;
  });
  const size = `width="${left}" height="${height}"`;
  const style = `font-family="sans-serif" font-size="13" text-anchor="middle" fill="${COLOURS.text}" stroke-linecap="round" stroke-linejoin="round"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${left} ${height}" role="img" ${style}>`,
    `<title>${escapeText(title)}</title>`,
    `<rect ${size} rx="8" fill="${COLOURS.white}"/>`,
    ...groups,
    '</svg>\n',
  ].join('\n');
}
