// Groups of controls and statistics. Text is never set as HTML, since some of it comes from dropped files.

import type { Settings } from './settings.js';

/** A longer statistic is set in smaller type, to fit its box. */
const MAX_LARGE_CHARACTERS = 8;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  fields: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = Object.assign(document.createElement(tag), fields);
  node.append(...children);
  return node;
}

export function find<Found extends HTMLElement = HTMLElement>(selector: string): Found {
  return document.querySelector(selector) as Found;
}

export function swatch(colour: string): HTMLElement {
  const node = element('span', { className: 'swatch' });
  node.style.background = colour;
  return node;
}

export function figure(value: number): string {
  return value.toLocaleString('en', value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });
}

export const showTime = (ms: number): string => (ms < 1 ? `${figure(1000 * ms)} µs` : `${figure(ms)} ms`);
export const showBytes = (bytes: number): string =>
  bytes < 1e6 ? `${figure(bytes / 1e3)} kB` : `${figure(bytes / 1e6)} MB`;

/** A section of controls. A control with a `key` writes that setting, and then calls `changed`. */
export class Group {
  private readonly node: HTMLElement;

  constructor(
    parent: HTMLElement,
    private readonly settings: Settings,
    title?: string,
  ) {
    this.node = parent.appendChild(element('section', {}, ...(title ? [element('h2', {}, title)] : [])));
  }

  add<Added extends HTMLElement>(child: Added): Added {
    return this.node.appendChild(child);
  }

  note(text: string): HTMLElement {
    return this.add(element('p', {}, text));
  }

  /** `choices` maps each value to its label. */
  select(
    label: string,
    key: string,
    choices: Readonly<Record<string, string>>,
    value: string,
    changed: (value: string) => void,
  ): HTMLSelectElement {
    const options = Object.entries(choices).map(([own, words]) =>
      element('option', { value: own, selected: own === value }, words),
    );
    const select = element('select', { name: key }, ...options);
    select.onchange = () => {
      this.settings.set(key, select.value);
      changed(select.value);
    };
    this.add(element('label', {}, element('span', {}, label), select));
    return select;
  }

  slider(
    label: string,
    key: string,
    [min, max, step]: readonly number[],
    value: number,
    changed: (value: number) => void,
  ): void {
    const input = element('input', {
      type: 'range',
      name: key,
      min: String(min),
      max: String(max),
      step: String(step),
      value: String(value),
    });
    input.oninput = () => {
      this.settings.set(key, input.value);
      changed(Number(input.value));
    };
    this.add(element('label', {}, element('span', {}, label), input));
  }

  buttons(actions: Readonly<Record<string, () => void>>): HTMLButtonElement[] {
    const buttons = Object.entries(actions).map(([words, onclick]) =>
      element('button', { type: 'button', name: words, onclick }, words),
    );
    this.add(element('div', { className: 'row' }, ...buttons));
    return buttons;
  }

  legend(colours: Readonly<Record<string, string>>): void {
    const items = Object.entries(colours).map(([words, colour]) => element('span', {}, swatch(colour), words));
    this.add(element('div', { className: 'row legend' }, ...items));
  }

  /** Adds a list of named statistics. Returns a function that updates any of them. */
  statistics<Name extends string>(...names: Name[]): (values: Partial<Record<Name, string | number>>) => void {
    const cells = new Map(names.map((name) => [name, element('dd', { title: name }, '–')]));
    this.add(element('dl', {}, ...[...cells].map(([name, cell]) => element('div', {}, element('dt', {}, name), cell))));
    return (values) => {
      for (const [name, cell] of cells) {
        const value: string | number | undefined = values[name];
        const text = typeof value === 'number' ? figure(value) : value;
        if (text === undefined || cell.textContent === text) continue;
        Object.assign(cell, { textContent: text, className: text.length > MAX_LARGE_CHARACTERS ? 'long' : '' });
      }
    };
  }
}
