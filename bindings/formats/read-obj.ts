// Wavefront OBJ. Only vertices, faces and the names of objects and groups are read.

import { checkOptions } from '../checks.js';
import { describe, WayfastError } from '../errors.js';
import type { Geometry } from '../maps/navmesh3d/geometry.js';
import { NameFilter } from './levels/name-filter.js';
import { splitFace } from './levels/split-face.js';
import { checkTriangleCount, TriangleSoup } from './levels/triangle-soup.js';
import { badFile, DECIMAL, type FileData, readLines } from './text.js';

/** Splitting a concave face can take time in proportion to the square of its corners. */
const MAX_FACE_CORNERS = 16_384;
/** Statements that may come before the first vertex, but say nothing about the shape of a face. */
const OTHER_STATEMENTS = /^(v[tnp]|[slp]|mg|(mtl|map)lib|use(mtl|map))$/;

/** The options of `readObj`. */
export interface ObjOptions {
  /**
   * Chooses objects (`o`) and groups (`g`) by name. `name !== 'roof'` leaves one out, and `name === 'floor'` reads only
   * that one. To tell these two kinds of filter apart, the reader first calls it with the empty name, and takes that
   * answer as the default.
   */
  include?(name: string): boolean;
}

/** Calls `take` with the words of each statement and its first line. Comments are removed, and continued lines joined. */
function forEachStatement(lines: readonly string[], take: (words: string[], line: number) => void): void {
  for (let at = 0; at < lines.length; at++) {
    const line = at + 1;
    let statement = '';
    for (; at < lines.length; at++) {
      // A '#' inside a word starts no comment: it may be part of a name, or of 1.#INF.
      const comment = lines[at].search(/(?<!\S)#/);
      const text = (comment < 0 ? lines[at] : lines[at].slice(0, comment)).trimEnd();
      const isContinued = text.endsWith('\\') && !/^\s*(mtllib|usemtl)\s/.test(text);
      statement += isContinued ? `${text.slice(0, -1)} ` : text;
      if (!isContinued) break;
    }
    const words = statement.match(/\S+/g);
    if (words) take(words, line);
  }
}

function parseCoordinate(word: string, line: number): number {
  const value = Number(word);
  if (Number.isFinite(value)) return value;
  if (word.includes(',') && DECIMAL.test(word))
    throw badFile(line, `${describe(word)} has a comma, but numbers in OBJ have a decimal point and no other marks`);
  throw badFile(line, `a coordinate must be a finite number, but is ${describe(word)}`);
}

class ObjParser {
  private readonly objPositions: number[] = [];
  /** The chosen faces, each as its number of corners and then its vertices. */
  private readonly chosenFaces: number[] = [];
  private chosenTriangles = 0;
  /** A face may come before its vertices, so the highest index is checked at the end. It is 0 if there are no faces. */
  private highestIndex = 0;
  private highestIndexLine = 0;
  /** Exporters add statements of their own, so an unknown one is an error only in a file with no vertices. */
  private firstUnknown: WayfastError | undefined;
  private isObjectRead: boolean;
  private isGroupRead: boolean;

  constructor(private readonly nameFilter: NameFilter) {
    this.isObjectRead = this.isGroupRead = nameFilter.byDefault;
  }

  takeStatement(words: readonly string[], line: number): void {
    const keyword = words[0].toLowerCase();
    if (keyword === 'v') this.takeVertex(words, line);
    else if (keyword === 'f' || keyword === 'fo') this.takeFace(words, line);
    else if (keyword === 'o') this.takeObject(words.slice(1));
    else if (keyword === 'g') this.takeGroup(words.slice(1));
    else if (!OTHER_STATEMENTS.test(keyword)) this.takeUnknown(words[0], line);
  }

  finishGeometry(): Geometry {
    const { objPositions: positions, chosenFaces, highestIndex } = this;
    const vertexCount = positions.length / 3;
    if (!vertexCount && this.firstUnknown) throw this.firstUnknown;
    if (!highestIndex) {
      const contents = vertexCount ? `${vertexCount} vertices, but no faces` : 'no vertices and no faces';
      throw new WayfastError('BAD_FILE', `The OBJ file has ${contents}`);
    }
    if (highestIndex > vertexCount)
      throw badFile(this.highestIndexLine, `a face uses vertex ${highestIndex}, but the file has ${vertexCount}`);
    if (!chosenFaces.length) throw this.nameFilter.nothingChosen();
    const corners: number[] = [];
    for (let at = 0; at < chosenFaces.length; at += chosenFaces[at] + 1)
      splitFace(positions, chosenFaces.slice(at + 1, at + 1 + chosenFaces[at]), corners);
    if (!corners.length) throw new WayfastError('BAD_FILE', 'The faces of the OBJ file enclose no area');
    return new TriangleSoup('BAD_FILE').shapeOf({
      label: 'The file',
      vertexCount,
      cornerCount: corners.length,
      vertexAt: (corner) => corners[corner],
      readVertex(vertex, out) {
        for (let axis = 0; axis < 3; axis++) out[axis] = positions[3 * vertex + axis];
      },
    });
  }

  /** A weight or a colour may follow the coordinates. */
  private takeVertex(words: readonly string[], line: number): void {
    for (const word of words.slice(1, 4)) this.objPositions.push(parseCoordinate(word, line));
    if (words.length < 4) throw badFile(line, `a vertex needs 3 coordinates, but has ${words.length - 1}`);
    // If two statements were run together, skipping the second would shift every later index.
    const stray = words.slice(4).find((word) => /^[vf]$/.test(word));
    if (stray) throw badFile(line, `a statement must start on a new line, but ${describe(stray)} follows a vertex`);
  }

  private takeFace(words: readonly string[], line: number): void {
    const count = words.length - 1;
    if (count < 3) throw badFile(line, `a face needs at least 3 corners, but has ${count}`);
    if (count > MAX_FACE_CORNERS)
      throw badFile(line, `a face may have at most ${MAX_FACE_CORNERS} corners`, 'LIMIT_EXCEEDED');
    if (this.isGroupRead) {
      this.chosenTriangles += count - 2;
      checkTriangleCount(this.chosenTriangles);
      this.chosenFaces.push(count);
    }
    for (let corner = 1; corner <= count; corner++) {
      const index = this.parseCorner(words[corner], line);
      if (index > this.highestIndex) [this.highestIndex, this.highestIndexLine] = [index, line];
      if (this.isGroupRead) this.chosenFaces.push(index - 1);
    }
  }

  /** The vertex of `v`, `v/vt`, `v//vn` or `v/vt/vn`, counted from 1. A negative number counts back from the latest vertex. */
  private parseCorner(word: string, line: number): number {
    if (!/^[+-]?\d+(\/|$)/.test(word))
      throw badFile(line, `a corner of a face must start with the number of a vertex, but is ${describe(word)}`);
    const index = Number.parseInt(word, 10);
    if (index > 0) return index;
    if (index === 0) throw badFile(line, 'a face uses vertex 0, but vertices count from 1');
    const vertexCount = this.objPositions.length / 3;
    if (-index > vertexCount) throw badFile(line, `a face uses vertex ${index}, but ${vertexCount} come before it`);
    return vertexCount + index + 1;
  }

  private takeObject(words: readonly string[]): void {
    this.isObjectRead = this.isGroupRead = this.nameFilter.admits(words.join(' '), this.nameFilter.byDefault);
  }

  /** By the standard each word names a group, but many exporters write one name with spaces. Both readings are offered. */
  private takeGroup(words: readonly string[]): void {
    this.isGroupRead = this.isObjectRead;
    for (const name of new Set([words.join(' '), ...words]))
      this.isGroupRead = this.nameFilter.admits(name, this.isGroupRead);
  }

  private takeUnknown(keyword: string, line: number): void {
    const isWord = /^[a-z_]+$/i.test(keyword);
    if (isWord && this.firstUnknown) return;
    const verdict = this.objPositions.length ? '' : ', so this is not an OBJ file';
    this.firstUnknown = badFile(line, `${describe(keyword)} is not a statement of OBJ${verdict}`);
    if (!isWord) throw this.firstUnknown;
  }
}

/**
 * Reads the faces of a Wavefront OBJ file as triangles. Faces may be concave. Materials, lines and points are ignored.
 *
 * @param data The file's text or bytes.
 * @throws `BAD_FILE` with the line and the cause, or `INVALID_ARGUMENT` if `include` selects nothing.
 * @example
 * const geometry = readObj('v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n');
 */
export function readObj(data: FileData, options?: ObjOptions): Geometry {
  const parser = new ObjParser(new NameFilter(checkOptions('options', options, ['include']).include));
  forEachStatement(readLines(data), (words, line) => parser.takeStatement(words, line));
  return parser.finishGeometry();
}
