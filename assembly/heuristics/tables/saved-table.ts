import { List } from '../../core/list';
import { Domain } from '../../domains/domain';

/** The size of every table's header: its scale, and two words whose meaning depends on the table. */
export const TABLE_HEADER_WORDS: u32 = 4; // Shared with TypeScript.

/** A view of the first saved words. Each kind of table extends it with its own two words. */
@unmanaged
export class TableHeader {
  /** The table's integer units for each unit of cost. */
  scale: f64;
}

/** The base class of the tables that can be saved. Each is a set of named views over one list of words. */
@unmanaged
export class SavedTable {
  domain: Domain;
  words: List<u32>;

  @inline get scale(): f64 {
    return changetype<TableHeader>(this.words.data).scale;
  }
}
