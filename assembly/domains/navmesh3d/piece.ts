// The convex polygons of one sheet, after obstacles and areas have cut it. They do not depend on any other sheet's polygons.
import { allocate } from '../../core/memory';
import { Poly } from '../navmesh/poly';
import { Sheet } from './sheet';

/** The values of `PieceEdge.neighbour` where no polygon of the same piece lies beyond the edge. */
export const BEYOND_WALL: i32 = -1;
export const BEYOND_SEAM: i32 = -2;

@unmanaged
@final
export class PiecePolygon {
  cost: f64;
  firstEdge: u32;
  edgeCount: u32;
  /** Its copy in the mesh, or none while that is still to be written. */
  poly: Poly;
  /** Whether `poly` has been written, but its vertices have no numbers yet. */
  isUnfinished: u32;
}

/** Its positions are in lattice units, which are the integer coordinates of a tile. */
@unmanaged
@final
export class PieceEdge {
  x: i32;
  y: i32;
  toX: i32;
  toY: i32;
  polygon: PiecePolygon;
  neighbour: i32;
}

/** Its polygons, its edges and the addresses of its seam edges follow these fields in memory. */
@unmanaged
@final
export class Piece {
  sheet: Sheet;
  polygonCount: u32;
  edgeCount: u32;
  seamCount: u32;
  /** Whether a volume that touches its sheet has been added or removed since it was made. */
  isStale: u32;

  static create(sheet: Sheet, polygonCount: u32, edgeCount: u32): Piece {
    const bytes = <u64>polygonCount * offsetof<PiecePolygon>() + <u64>edgeCount * (offsetof<PieceEdge>() + 4);
    const piece = changetype<Piece>(allocate(bytes + offsetof<Piece>()));
    piece.sheet = sheet;
    piece.polygonCount = polygonCount;
    piece.edgeCount = edgeCount;
    return piece;
  }

  @inline polygonAt(index: u32): PiecePolygon {
    return changetype<PiecePolygon>(changetype<usize>(this) + offsetof<Piece>() + index * offsetof<PiecePolygon>());
  }

  @inline edgeAt(index: u32): PieceEdge {
    return changetype<PieceEdge>(changetype<usize>(this.polygonAt(this.polygonCount)) + index * offsetof<PieceEdge>());
  }

  @inline seamAt(index: u32): PieceEdge {
    return load<PieceEdge>(changetype<usize>(this.edgeAt(this.edgeCount)) + (index << 2));
  }

  addSeam(edge: PieceEdge): void {
    edge.neighbour = BEYOND_SEAM;
    store<PieceEdge>(changetype<usize>(this.edgeAt(this.edgeCount)) + (this.seamCount++ << 2), edge);
  }
}
