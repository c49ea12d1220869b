/** The text of dist/worker.js. The build writes it into one file, which the ES modules and CommonJS both load. */
export const workerSource: string;
