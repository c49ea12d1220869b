// An editable grid with a start and a goal, and its controls. Most scenes are built on one.

import { findNearestWalkable, Grid, type GridOptions, type GridUnit, HexGrid, type Point } from 'wayfast';
import { distance } from '../bindings/plane.js';
import { swatch } from './controls.js';
import { lerp } from './geometry.js';
import { Lattice, SHAPES, type Shape } from './lattice.js';
import { FLOOR, GENERATED, generateLevel, type Level, storedLevel, storeLevel, TERRAINS, WALL } from './levels.js';
import { notifyError } from './notices.js';
import type { Painter } from './painter.js';
import { Raster } from './raster.js';
import type { Drag, Page } from './scene.js';

const MOVE_RULES = {
  'no-corner-cutting': '8, round corners',
  never: '4',
  'one-corner': '8, past a corner',
  always: '8, through gaps',
};
const SHAPE_NAMES: Readonly<Record<Shape, string>> = {
  squares: 'Squares',
  diamonds: 'Isometric',
  'odd-r': 'Hexes, odd-r',
  'even-r': 'Hexes, even-r',
  'odd-q': 'Hexes, odd-q',
  'even-q': 'Hexes, even-q',
};
const SIZES = [24, 32, 48, 64, 128, 256, 512, 1024];
/** Grid lines are drawn when a cell is at least this many pixels wide. */
const MIN_LINED_CELL_PIXELS = 9;
const SMALL_MAP = 2 ** 16;
const ENDS = ['start', 'goal'] as const;
export const MAP_KEYS = ['own', 'cells', 'start', 'goal'];

export interface BoardOptions {
  /** The default kind of map, and its default width. */
  readonly map: string;
  readonly size: number;
  /** The ratio of height to width. Default 0.75. */
  readonly aspect?: number;
  readonly moves?: keyof typeof MOVE_RULES;
  readonly hasEnds?: boolean;
  readonly hasUnit?: boolean;
  /** The scene's own maps, offered instead of the generated ones. They always have square cells. */
  readonly maps?: Readonly<Record<string, { name: string; make(seed: number): Level }>>;
  /** Called after an edit, or a move of the start or goal. `isDone` is false until the drag ends. */
  changed?(isDone: boolean): void;
}

export class Board {
  readonly level: Level;
  readonly lattice: Lattice;
  /** It may really be a HexGrid, which has the same methods as far as the scenes are concerned. */
  readonly map: Grid;
  readonly diagonals: NonNullable<GridOptions['diagonals']>;
  readonly unit: GridUnit | undefined;
  readonly kind: string;
  readonly seed: number;
  readonly ends: Record<(typeof ENDS)[number], Point>;
  /** How many times a cell has been painted. */
  edits = 0;
  private readonly raster: Raster;
  private readonly size: number;
  private kindChoice: HTMLSelectElement | undefined;
  /** The terrain that a drag paints, or -1 if a drag pans. */
  private brush: number = WALL;

  constructor(
    private readonly page: Page,
    private readonly options: BoardOptions,
  ) {
    const { settings } = page;
    this.seed = Math.round(settings.number('seed', 1, 0, 1e9));
    this.size = Math.round(settings.number('size', options.size, 8, 1024));
    this.kind = settings.choice('map', [...Object.keys(options.maps ?? GENERATED), 'own'], options.map);
    this.level = this.readLevel();
    const { width, height, cells } = this.level;
    this.lattice = new Lattice(options.maps ? 'squares' : settings.choice('shape', SHAPES), width, height);
    const { layout } = this.lattice;
    const costs = { ...this.level.costs } as Record<number, number>;
    this.diagonals = settings.choice(
      'moves',
      Object.keys(MOVE_RULES) as (keyof typeof MOVE_RULES)[],
      this.kind === 'tiny' ? 'never' : options.moves,
    );
    const common = { width, height, cells, costs };
    this.map = (
      layout ? HexGrid.fromCells({ ...common, layout }) : Grid.fromCells({ ...common, diagonals: this.diagonals })
    ) as Grid;
    const size = Math.round(settings.number('unit', 1, 1, 4));
    this.unit = options.hasUnit && !layout && size > 1 ? { size } : undefined;
    const colours = this.level.costs.map(
      (cost, terrain) => TERRAINS[terrain]?.colour ?? `hsl(35 45% ${Math.max(85 - 12 * Math.log2(cost + 1), 40)}%)`,
    );
    this.raster = new Raster(this.lattice, colours, cells);
    this.ends = this.placeEnds();
  }

  get isSmallAndWeighted(): boolean {
    return this.level.cells.length < SMALL_MAP && this.level.cells.some((cell) => cell > FLOOR);
  }

  costAt({ x, y }: Point): number {
    return this.level.costs[this.level.cells[y * this.level.width + x]];
  }

  /** The world position of the centre of a unit whose top left corner is at this cell. */
  readonly centreOf = ({ x, y }: Point): Point => {
    const more = ((this.unit?.size ?? 1) - 1) / 2;
    return this.lattice.toWorld({ x: x + more, y: y + more });
  };

  readonly nudge = (from: Point, by: Point): Point => {
    const { x, y } = this.lattice.toCell(from);
    return this.lattice.toWorld(this.lattice.clamp({ x: x + by.x, y: y + by.y }));
  };

  addControls(): void {
    const { page, options } = this;
    const { settings } = page;
    const tools = page.group('Draw');
    const names = [...TERRAINS.slice(0, options.maps ? 2 : undefined).map(({ name }) => name), 'Pan'];
    const choose = (chosen: number): void => {
      this.brush = chosen < names.length - 1 ? chosen : -1;
      for (const [index, button] of buttons.entries()) button.ariaPressed = String(index === chosen);
    };
    const words = (name: string, index: number): string =>
      index > FLOOR && name !== 'Pan' ? `${name} ${TERRAINS[index].cost}` : name;
    const buttons = tools.buttons(
      Object.fromEntries(
        names.map((name, index) => [
          words(name, index),
          () => {
            settings.set('brush', name);
            choose(index);
          },
        ]),
      ),
    );
    for (const [index, button] of buttons.slice(0, -1).entries()) button.prepend(swatch(TERRAINS[index].colour));
    choose(names.indexOf(settings.choice('brush', names)));

    const group = page.group('Map');
    const regenerate = (): void => {
      if (settings.text('map') === 'own') settings.set('map', this.kind === 'own' ? undefined : this.kind);
      settings.clear(...MAP_KEYS);
      page.restart();
    };
    const kinds = options.maps
      ? Object.fromEntries(Object.entries(options.maps).map(([key, { name }]) => [key, name]))
      : GENERATED;
    this.kindChoice = group.select('Kind', 'map', { ...kinds, own: 'Your own' }, this.kind, regenerate);
    (this.kindChoice.lastChild as HTMLOptionElement).disabled = true;
    if (!options.maps) {
      const sizes = Object.fromEntries(SIZES.map((size) => [size, `${size} × ${this.heightFor(size)}`]));
      if (this.kind !== 'own' && this.kind !== 'tiny')
        group.select('Size', 'size', sizes, String(this.size), regenerate);
      group.select('Cells', 'shape', SHAPE_NAMES, this.lattice.shape, page.restart);
    }
    if (!options.maps && !this.lattice.layout) group.select('Moves', 'moves', MOVE_RULES, this.diagonals, page.restart);
    if (options.hasUnit && !this.lattice.layout)
      group.select(
        'Unit size',
        'unit',
        { 1: '1 × 1', 2: '2 × 2', 3: '3 × 3', 4: '4 × 4' },
        String(this.unit?.size ?? 1),
        page.restart,
      );
    group.buttons({
      'Another map': () => {
        settings.set('seed', this.seed + 1);
        regenerate();
      },
    });
  }

  press(at: Point, reach: number): Drag | undefined {
    const cell = this.lattice.toCell(at);
    const isHeld = (end: Point): boolean =>
      distance(this.centreOf(end), at) <= reach || (end.x === cell.x && end.y === cell.y);
    const held = this.options.hasEnds ? ENDS.findLast((end) => isHeld(this.ends[end])) : undefined;
    if (held)
      return { carries: true, move: (to) => this.moveEnd(held, to, false), end: () => this.options.changed?.(true) };
    if (this.brush < 0 || distance(cell, this.lattice.clamp(cell))) return undefined;
    const terrain = this.brush;
    let last = at;
    let hasPainted = false;
    const move = (to: Point): void => {
      const steps = Math.min(Math.ceil(4 * distance(last, to)), 1e4) || 1;
      const edits = Array.from({ length: steps }, (_, step) =>
        this.paint(this.lattice.toCell(lerp(last, to, (step + 1) / steps)), terrain),
      );
      last = to;
      if (!edits.includes(true)) return;
      hasPainted = true;
      storeLevel(this.page.settings, this.level);
      // The default movement rule depends on the kind of map, which the edit has just changed to 'own'.
      if (this.kind === 'tiny') this.page.settings.set('moves', this.diagonals);
      if (this.kindChoice) this.kindChoice.value = 'own';
      for (const name of ENDS) this.page.settings.set(name, [this.ends[name].x, this.ends[name].y]);
      this.page.redraw();
      this.options.changed?.(false);
    };
    move(at);
    return { move, end: () => hasPainted && this.options.changed?.(true) };
  }

  key(key: string, cursor: Point): void {
    const end = ENDS.find((name) => name[0] === key);
    if (end && this.options.hasEnds) this.moveEnd(end, cursor, true);
  }

  /** `layers` are drawn over the terrain and under the grid lines. */
  draw(painter: Painter, ...layers: readonly Raster[]): void {
    const { lattice } = this;
    for (const layer of [this.raster, ...layers]) layer.draw(painter);
    if (painter.scale < MIN_LINED_CELL_PIXELS) return;
    const { x, y, width, height } = lattice.areaIn(painter.view);
    const corner = (across: number, down: number): Point => lattice.outlineOf({ x: x + across, y: y + down })[0];
    const lines = lattice.layout
      ? Array.from(lattice.cellsIn(painter.view), (cell) => lattice.outlineOf(cell).slice(0, 4))
      : [
          ...Array.from({ length: width + 1 }, (_, across) => [corner(across, 0), corner(across, height)]),
          ...Array.from({ length: height + 1 }, (_, down) => [corner(0, down), corner(width, down)]),
        ];
    painter.lines(lines, '#1d24331c', 1);
  }

  drawEnds(painter: Painter): void {
    const last = (this.unit?.size ?? 1) - 1;
    for (const end of ENDS) {
      const { x, y } = this.ends[end];
      const corners = [0, 1, 2, 3].map(
        (at) => this.lattice.outlineOf({ x: x + (at % 3 ? last : 0), y: y + (at > 1 ? last : 0) })[at],
      );
      if (last) painter.polygons([corners], '#1d243322', '#1d2433');
      painter.marker(end, this.centreOf(this.ends[end]));
    }
  }

  private heightFor(width: number): number {
    return Math.round(width * (this.options.aspect ?? 0.75));
  }

  private readLevel(): Level {
    const { map, maps } = this.options;
    try {
      if (this.kind === 'own') return storedLevel(this.page.settings);
    } catch (error) {
      notifyError(error);
    }
    const kind = this.kind === 'own' ? map : this.kind;
    return maps ? maps[kind].make(this.seed) : generateLevel(kind, this.size, this.heightFor(this.size), this.seed);
  }

  /** The start and goal from the settings. By default they lie near opposite corners, and have a path between them. */
  private placeEnds(): Board['ends'] {
    const { map, unit, lattice } = this;
    const near = (across: number, down: number): Point => {
      const at = lattice.clamp({ x: across * (map.width - 1), y: down * (map.height - 1) });
      return findNearestWalkable(map, at, { unit }) ?? at;
    };
    const [start, goal] = ENDS.map((end) => this.page.settings.numbers(end)).map(([x, y]) =>
      y === undefined ? undefined : lattice.clamp({ x, y }),
    );
    if (start && goal) return { start, goal };
    const planner = map.createPlanner({ unit });
    const margin = this.kind === 'tiny' ? 0 : 0.12;
    const paths = [0, 0.5, 0.25].map((inwards) =>
      planner.findPath(
        start ?? near(margin + 0.7 * inwards, 1.5 * margin + 0.6 * inwards),
        near(1 - margin, 1 - 1.5 * margin),
        {
          fallback: 'closest',
        },
      ),
    );
    planner.dispose();
    const { points } = paths.reduce((longest, path) =>
      path.points.length > 1.5 * longest.points.length ? path : longest,
    );
    return { start: start ?? points[0] ?? near(0, 0), goal: goal ?? points.at(-1) ?? near(1, 1) };
  }

  private moveEnd(end: (typeof ENDS)[number], to: Point, isDone: boolean): void {
    const cell = this.lattice.clamp(this.lattice.toCell(to));
    if (!this.map.isWalkable(cell) || !distance(cell, this.ends[end])) return;
    this.ends[end] = cell;
    for (const name of ENDS) this.page.settings.set(name, [this.ends[name].x, this.ends[name].y]);
    this.page.redraw();
    this.options.changed?.(isDone);
  }

  private paint(cell: Point, terrain: number): boolean {
    if (distance(cell, this.lattice.clamp(cell)) || this.map.get(cell) === terrain) return false;
    if (terrain === WALL && this.options.hasEnds && ENDS.some((end) => !distance(cell, this.ends[end]))) return false;
    this.edits++;
    this.map.set(cell, terrain);
    this.raster.set(cell, terrain);
    // A scene that hides its start and goal still uses them, so they are moved off any new wall.
    for (const end of ENDS)
      if (!this.options.hasEnds && !this.map.isWalkable(this.ends[end]))
        this.ends[end] = findNearestWalkable(this.map, this.ends[end]) ?? this.ends[end];
    return true;
  }
}
