// Maps that the first release saw differently. Each takes the package as an argument, and its fixture was saved by that release.

const at = (x, y) => ({ x, y });

export const MIGRATED_SAVES = [
  {
    name: 'cpd-mixed-corner',
    algorithmOf: ({ cpd }) => cpd(),
    trip: [at(0, 0), at(1, 1)],
    mapOf({ Grid }) {
      const grid = Grid.fromRows(['.#.', '...', '...'], { diagonals: 'one-corner' });
      grid.setEdge(at(0, 1), at(1, 1), Infinity);
      grid.setEdge(at(1, 1), at(0, 1), Infinity);
      return grid;
    },
  },
  {
    name: 'visibilityGraph-mesh',
    algorithmOf: ({ visibilityGraph }) => visibilityGraph(),
    trip: [at(1, 5), at(9, 5)],
    mapOf({ NavMesh }) {
      const bowTie = [at(2.1, 1), at(7.3, 8.7), at(6.9, 2.2), at(3.3, 9.1)];
      return NavMesh.fromOutline({ outline: [at(0, 0), at(10, 0), at(10, 10), at(0, 10)], obstacles: [bowTie] });
    },
  },
];
