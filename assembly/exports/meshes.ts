// Navigation meshes: building them, point queries, and the searches that every mesh needs.

export * from './meshes/building';
export * from './meshes/path-queries';
export * from './meshes/point-queries';
