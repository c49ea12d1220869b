// Makes any polygon into loops that do not cross, and keeps walls at a distance.

import { angleOf, cosine, sine } from '../angles.js';
import { type Box, boxOf, distance, extentOf } from '../plane.js';
import type { Point } from '../types.js';
import { checkPointCount, countPoints } from './capacity.js';
import { compare, type Loop, onward, turn } from './geometry.js';
import { Clipper64, ClipType, FillRule } from './libraries.js';

/** Clipper works in integers. With this many bits its rounding is below the tolerance of a mesh. */
const BITS = 48;
/** The widest turn of one joint round a corner. It then lies 0.86% of the radius outside the arc. */
const WIDEST_JOINT = Math.PI / 12;

function isInside(box: Box, outer: Box): boolean {
  return box.left >= outer.left && box.right <= outer.right && box.bottom >= outer.bottom && box.top <= outer.top;
}

/** What is left of a loop where `sign` times a coordinate is at least that of `limit` (Sutherland and Hodgman, 1974). */
function cut(loop: Loop, axis: 'x' | 'y', limit: number, sign: number): Loop {
  const depthOf = (point: Point): number => (point[axis] - limit) * sign;
  return loop.flatMap((point, index) => {
    const before = loop.at(index - 1) as Point;
    const kept = depthOf(point) >= 0 ? [point] : [];
    if (depthOf(before) >= 0 === depthOf(point) >= 0) return kept;
    // Measured from the nearer end, the crossing is as precise as that end.
    const [near, far] = Math.abs(depthOf(before)) < Math.abs(depthOf(point)) ? [before, point] : [point, before];
    const share = depthOf(near) / (depthOf(near) - depthOf(far));
    return [{ x: near.x + (far.x - near.x) * share, y: near.y + (far.y - near.y) * share, [axis]: limit }, ...kept];
  });
}

/** It winds round each point of the box as before. */
export function crop(loop: Loop, { left, bottom, right, top }: Box): Loop {
  return cut(cut(cut(cut(loop, 'x', left, 1), 'x', right, -1), 'y', bottom, 1), 'y', top, -1);
}

/** The points that were given come back as they were. Far ones are cropped first, or they would coarsen the rounding. */
function clip(whole: readonly Loop[], rule: FillRule, bounds: Box | undefined): Loop[] {
  const loops = bounds && !isInside(boxOf(whole), bounds) ? whole.map((loop) => crop(loop, bounds)) : whole;
  const box = boxOf(loops);
  const { left, bottom } = box;
  const extent = extentOf(box);
  if (!(extent > 0)) return [];
  const scale = 2 ** Math.min(BITS - Math.ceil(Math.log2(extent)), 1000);
  const given = new Map<string, Point>();
  const round = (point: Point): Point => {
    const rounded = { x: Math.round((point.x - left) * scale), y: Math.round((point.y - bottom) * scale) };
    given.set(`${rounded.x} ${rounded.y}`, point);
    return rounded;
  };
  const clipper = new Clipper64();
  const clipped: Point[][] = [];
  clipper.addSubject(loops.map((loop) => loop.map(round)));
  clipper.execute(ClipType.Union, rule, clipped);
  return clipped.map((loop) =>
    loop.map(({ x, y }) => given.get(`${x} ${y}`) ?? { x: left + x / scale, y: bottom + y / scale }),
  );
}

/** 1 or -1 for the winding of a convex polygon, and otherwise 0. */
function convexWinding(polygon: Loop): number {
  let winding = 0;
  let lowestPoints = 0;
  for (let index = 0; index < polygon.length; index++) {
    const [a, b, c] = [polygon.at(index - 2), polygon.at(index - 1), polygon[index]] as Point[];
    const side = Math.sign(turn(a, b, c));
    if (side * winding < 0 || (!side && onward(a, b, c) <= 0)) return 0;
    winding ||= side;
    if (compare(b, a) < 0 && compare(b, c) < 0) lowestPoints++;
  }
  return lowestPoints === 1 ? winding : 0;
}

/** All that a polygon winds round, either way, as far as it lies within `bounds`. */
export function loopsOf(polygon: Loop, bounds?: Box): Loop[] {
  const winding = !bounds || isInside(boxOf([polygon]), bounds) ? convexWinding(polygon) : 0;
  if (winding) return [winding > 0 ? polygon : [...polygon].reverse()];
  return clip([polygon], FillRule.NonZero, bounds);
}

/** A loop moved to its left. It crosses itself, and winds once more round all that it has swept. */
function shift(loop: Loop, radius: number): Loop {
  return loop.flatMap((point, index) => {
    const [before, after] = [loop.at(index - 1) as Point, loop[(index + 1) % loop.length]];
    const [arriving, leaving] = [normalOf(before, point, radius), normalOf(point, after, radius)];
    const side = turn(before, point, after);
    const at = ({ x, y }: Point): Point => ({ x: point.x + x, y: point.y + y });
    if (side > 0) return [at(arriving), point, at(leaving)];
    const angle = angleOf(onward(before, point, after), side);
    const joints = Math.max(Math.ceil(angle / WIDEST_JOINT - 1e-9), 1);
    const half = angle / joints / 2;
    return Array.from({ length: joints }, (_, joint) => {
      const along = cosine((2 * joint + 1) * half) / cosine(half);
      const aside = sine((2 * joint + 1) * half) / cosine(half);
      return at({ x: arriving.x * along + arriving.y * aside, y: arriving.y * along - arriving.x * aside });
    });
  });
}

function normalOf(from: Point, to: Point, length: number): Point {
  const gap = distance(from, to);
  return { x: ((from.y - to.y) / gap) * length, y: ((to.x - from.x) / gap) * length };
}

/**
 * What is at least `radius` inside the loops. Clipper's own offsetting cuts inside the arc at a corner, so the outline
 * is moved here, and Clipper clears away its overlaps.
 */
export function shrink(loops: readonly Loop[], radius: number): Loop[] {
  if (2 * radius >= extentOf(boxOf(loops))) return [];
  const shifted = loops.map((loop) => shift(loop, radius));
  checkPointCount(countPoints(shifted), "A mesh's points, with its corners rounded for a radius,");
  return clip(shifted, FillRule.Positive, undefined);
}

/** What is within `radius` of the loops' inside. */
export function grow(loops: readonly Loop[], radius: number, bounds: Box): Loop[] {
  const grown = loops.map((loop) => [...shift([...loop].reverse(), radius)].reverse());
  return clip(grown, FillRule.Positive, bounds);
}
