import { AllocationScope } from '../../core/allocation-scope';
import { KeyTable } from '../../core/key-table';
import { List } from '../../core/list';

/**
 * A hash set of configurations: rows of `width` words, such as the positions of all agents. Configurations are numbered
 * from 0 in the order in which they are added.
 */
@unmanaged
@final
export class ConfigurationSet {
  private width: u32;
  private words: List<u32>;
  private hashes: KeyTable;
  /** One word for each configuration, for the caller's use. It starts as 0. */
  tags: List<u32>;

  static create(scope: AllocationScope): ConfigurationSet {
    const configurations = scope.make<ConfigurationSet>();
    configurations.words = scope.list<u32>();
    configurations.tags = scope.list<u32>();
    configurations.hashes = KeyTable.create(scope);
    return configurations;
  }

  clear(width: u32): void {
    this.width = width;
    this.words.length = this.tags.length = 0;
    this.hashes.clear();
  }

  /** Returns the number of a configuration, adding it if it is new. */
  intern(row: List<u32>): u32 {
    assert(row.length >= this.width);
    let hash: u64 = 0;
    for (let index: u32 = 0; index < this.width; index++)
      hash = (rotl(hash, 23) ^ <u64>row.at(index)) * 0x9e3779b97f4a7c15;
    let entry = this.hashes.entryOf(hash);
    for (; this.hashes.at(entry); entry = this.hashes.entryOf(++hash))
      if (this.equals(this.hashes.at(entry) - 1, row)) return this.hashes.at(entry) - 1;
    const first = this.words.length;
    this.words.resize(first + this.width);
    // Most rows are so short that a loop is faster than a call of `memory.copy`.
    for (let index: u32 = 0; index < this.width; index++) this.words.set(first + index, row.at(index));
    this.tags.push(0);
    this.hashes.set(entry, this.tags.length);
    return this.tags.length - 1;
  }

  @inline at(state: u32, index: u32): u32 {
    return this.words.at(state * this.width + index);
  }

  read(state: u32, row: List<u32>): void {
    row.resize(this.width);
    memory.copy(row.data, this.addressOf(state), this.width << 2);
  }

  @inline private equals(state: u32, row: List<u32>): bool {
    let index: u32 = 0;
    while (index < this.width && this.at(state, index) === row.at(index)) index++;
    return index === this.width;
  }

  @inline private addressOf(state: u32): usize {
    return this.words.data + ((state * this.width) << 2);
  }
}
