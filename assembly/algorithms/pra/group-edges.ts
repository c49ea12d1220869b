// Computes a group's position, cost rate and edges from its members. A repair relies on two things here: nothing
// depends on the map beyond the members and their neighbours, and nothing depends on the numbers that groups happen to
// have.

import { List } from '../../core/list';
import { distanceOf } from '../../heuristics/open-ground-distance';
import { INFINITY_BITS } from '../hpa/cluster';
import { costBetween } from '../refinement/abstract-heuristic';
import { Abstraction, COMES_IN } from './abstraction';
import { BuilderScratch } from './builder-scratch';
import { proximityRank } from './seed-order';

/** These keep estimates within the range of 32-bit floats. */
const MAX_RATE: f64 = 1.0e18;
const MAX_COST: f64 = 1.0e36;

/** Adds a node of the level below to a group that has no edges yet. */
export function admit(abstraction: Abstraction, id: u32, member: u32, scratch: BuilderScratch): void {
  const group = abstraction.at(id);
  const below = <u32>group.level - 1;
  const size: u32 = below ? abstraction.at(member).size : 1;
  const rate = below ? <f64>abstraction.at(member).rate : rateAt(abstraction, member, scratch);
  group.size += size;
  const share = <f64>size / <f64>group.size;
  group.x += <f32>((abstraction.xOf(below, member) - group.x) * share);
  group.y += <f32>((abstraction.yOf(below, member) - group.y) * share);
  group.rate += <f32>((rate - group.rate) * share);
  abstraction.setParent(below, member, id);
  abstraction.addMember(id, member);
}

/**
 * A node's cost per unit of distance. On a graph it is that of the cheapest edge, or 0 if no edge with a length leaves
 * the node.
 */
function rateAt(abstraction: Abstraction, node: u32, scratch: BuilderScratch): f64 {
  const domain = abstraction.domain;
  if (domain.isGrid) {
    const grid = domain.layer.grid;
    return min(domain.layer.costs.of(grid.terrain.at(node)), MAX_RATE) + grid.overrides.extraAt(node);
  }
  const neighbours = abstraction.listNeighbours(0, node, scratch);
  let least = Infinity;
  for (let index: u32 = 0; index < neighbours.length; index++) {
    const rate = neighbours.costAt(index) / abstraction.distanceBetween(0, node, neighbours.nodeAt(index) >> 1);
    if (rate < least) least = rate;
  }
  return least < Infinity ? min(least, MAX_RATE) : 0.0;
}

/**
 * Computes a group's edges from those of its members. The group keeps its list of members only if it `isRepairable`.
 */
export function link(abstraction: Abstraction, id: u32, isRepairable: bool, scratch: BuilderScratch): void {
  const group = abstraction.at(id);
  const below = <u32>group.level - 1;
  const words = scratch.words;
  const kept = isRepairable ? group.memberCount : 0;
  words.resize(kept);
  memory.copy(words.data, group.words.data, kept << 2);
  scratch.edgeIndexes.begin(0);
  let nearest = Infinity;
  for (let index: u32 = 0; index < group.memberCount; index++) {
    const member = group.words.at(index);
    const dx = abstraction.xOf(below, member) - group.x;
    const gap = distanceOf(abstraction.domain.shape, dx, abstraction.yOf(below, member) - group.y);
    if (gap < nearest || !index) abstraction.centreNodes.set(id, below ? abstraction.centreNodes.at(member) : member);
    if (gap < nearest) nearest = gap;
    if (abstraction.isAt(below, member)) addEdgesOf(abstraction, id, member, words, scratch);
  }
  if (isRepairable) sortEdges(abstraction, group.seed, words, kept, scratch);
  abstraction.write(id, words, kept);
}

function addEdgesOf(abstraction: Abstraction, id: u32, member: u32, words: List<u32>, scratch: BuilderScratch): void {
  const level = <u32>abstraction.at(id).level;
  const edges = scratch.edgeIndexes;
  const neighbours = abstraction.listNeighbours(level - 1, member, scratch);
  for (let index: u32 = 0; index < neighbours.length; index++) {
    const beyond = neighbours.nodeAt(index) >> 1;
    const other = abstraction.parentOf(level - 1, beyond);
    if (!other || other === id) continue;
    const slot = edges.slotOf(other);
    if (!edges.isReached(slot)) {
      edges.record(slot, min(abstraction.distanceBetween(level, id, other), f64.MAX_VALUE), words.length, 0);
      words.push(other << 1);
      words.push(INFINITY_BITS);
    }
    const edge = edges.parentAt(slot);
    words.set(edge, words.at(edge) | (neighbours.nodeAt(index) & COMES_IN));
    if (neighbours.costAt(index) === Infinity) continue;
    const rate = (<f64>abstraction.at(id).rate + abstraction.at(other).rate) * 0.5;
    const gap = edges.costAt(slot);
    const cost = costBetween(
      gap,
      rate,
      abstraction.distanceBetween(level - 1, member, beyond),
      neighbours.costAt(index),
    );
    words.set(edge + 1, min(words.at(edge + 1), reinterpret<u32>(<f32>min(cost, MAX_COST))));
  }
}

/**
 * Sorts the edges from `first` on by `proximityRank`, because a clique takes the first neighbours that fit. This is Shellsort,
 * which for the usual few edges is one pass of insertion sort.
 */
function sortEdges(abstraction: Abstraction, seed: u32, words: List<u32>, first: u32, scratch: BuilderScratch): void {
  const ranks = scratch.ranks;
  ranks.resize(words.length);
  for (let edge = first; edge < words.length; edge += 2)
    ranks.set(edge, proximityRank(abstraction.domain, seed, abstraction.at(words.at(edge) >> 1).seed));
  for (let gap = (words.length - first) >> 4; gap > 1; gap >>= 1) insertEdges(words, ranks, first, 2 * (gap | 1));
  insertEdges(words, ranks, first, 2);
}

/** Sorts each sequence of edges that lie `stride` words apart. */
function insertEdges(words: List<u32>, ranks: List<f64>, first: u32, stride: u32): void {
  for (let edge = first + stride; edge < words.length; edge += 2) {
    const neighbour = words.at(edge);
    const cost = words.at(edge + 1);
    const rank = ranks.at(edge);
    let place = edge;
    for (; place >= first + stride && ranks.at(place - stride) > rank; place -= stride) {
      ranks.set(place, ranks.at(place - stride));
      words.set(place, words.at(place - stride));
      words.set(place + 1, words.at(place - stride + 1));
    }
    ranks.set(place, rank);
    words.set(place, neighbour);
    words.set(place + 1, cost);
  }
}
