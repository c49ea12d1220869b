// The index of `cpd`. `hierarchicalCpd` builds one over its abstract graph, and a worker pool builds one in parts.

import { WayfastError } from '../errors.js';
import type { NodeView } from '../query/node-view.js';
import { defineEngine } from '../query/solver.js';
import { DATABASE_HEADER_WORDS } from '../runtime/generated/constants.js';
import { pathDatabasesModule } from '../runtime/generated/path-databases.js';
import type { Lifetime } from '../runtime/lifetime.js';
import type { Pointer } from '../runtime/module.js';
import { inPieces } from './index-build.js';
import { type Index, type IndexDesign, joinWords, listStorage, type Storage } from './index-design.js';

const DATABASE_LAYOUT = 1;

export interface Database extends Index {
  readonly pointer: Pointer<'PathDatabase'>;
  readonly storage: Storage;
}

/** Creates an empty database. With several `parts`, it builds only the saved words of one part, and cannot answer queries. */
export function createDatabase(
  { arena, domain }: Pick<NodeView<unknown>, 'arena' | 'domain'>,
  lifetime: Lifetime,
  part = 0,
  parts = 1,
): Database {
  const wasm = arena.exportsOf(pathDatabasesModule);
  const database = lifetime.own(wasm.createDatabase(), wasm.disposeDatabase);
  wasm.initDatabase(database, domain);
  const { lookUpStep } = wasm;
  let building: Lifetime<Pointer<'DatabaseBuilder'>> | undefined;
  return {
    pointer: database,
    build(work) {
      building ??= lifetime.child<Pointer<'DatabaseBuilder'>>('planner').fill((own) => {
        const builder = own.own(wasm.createDatabaseBuilder(), wasm.disposeDatabaseBuilder);
        wasm.initDatabaseBuilder(builder, database, part, parts);
        return builder;
      });
      const progress = wasm.buildDatabase(building.contents, work);
      if (progress < 0) {
        const limit = 'the number of nodes times the largest number of edges at one node exceeds 2 ** 29';
        throw new WayfastError('LIMIT_EXCEEDED', `cpd cannot serve this map: ${limit}. Use aStar()`);
      }
      if (progress < 1) return progress;
      building.end();
      if (parts === 1) wasm.openDatabase(database);
      return 1;
    },
    bytes: () => wasm.databaseBytes(database),
    firstStep: (start, goal) => lookUpStep(database, start, goal),
    engine: defineEngine({
      begin: (context) => wasm.beginPathExtraction(context, database),
      step: wasm.stepPathExtraction,
    }),
    storage: listStorage(arena, DATABASE_LAYOUT, wasm.databaseWords(database), () => wasm.openDatabase(database)),
  };
}

/** A database has a row for each start and no row depends on another, so its parts can be built in parallel. */
export function databaseParts(view: NodeView<unknown>): IndexDesign['parts'] {
  return {
    build(lifetime, part, parts) {
      const database = createDatabase(view, lifetime, part, parts);
      inPieces(Infinity, database.build);
      return database.storage.read();
    },
    join: (parts) =>
      joinWords([[DATABASE_LAYOUT], ...parts.map((words, part) => words.subarray(part && DATABASE_HEADER_WORDS))]),
  };
}
