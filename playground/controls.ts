// Groups of controls and figures. All text is set as text.

import type { Settings } from './settings.js';

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  fields: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), fields);
  made.append(...children);
  return made;
}

export function find<Found extends HTMLElement = HTMLElement>(selector: string): Found {
  return document.querySelector(selector) as Found;
}

export function swatch(colour: string): HTMLElement {
  const made = element('span', { className: 'swatch' });
  made.style.background = colour;
  return made;
}

export function figure(value: number): string {
  return value.toLocaleString('en', value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });
}

export const showTime = (ms: number): string => (ms < 1 ? `${figure(1000 * ms)} µs` : `${figure(ms)} ms`);
export const showBytes = (bytes: number): string =>
  bytes < 1e6 ? `${figure(bytes / 1e3)} kB` : `${figure(bytes / 1e6)} MB`;

/** A control that is bound to a setting changes it, and then calls `changed`. */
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

  /** `choices` gives the words for each value. */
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

  /** Gives the function that shows some of the figures. */
  figures<Name extends string>(...names: Name[]): (values: Partial<Record<Name, string | number>>) => void {
    const cells = new Map(names.map((name) => [name, element('dd', { title: name }, '–')]));
    this.add(element('dl', {}, ...[...cells].map(([name, cell]) => element('div', {}, element('dt', {}, name), cell))));
    return (values) => {
      for (const [name, cell] of cells) {
        const value: string | number | undefined = values[name];
        const text = typeof value === 'number' ? figure(value) : value;
        if (text !== undefined && cell.textContent !== text) cell.textContent = text;
      }
    };
  }
}
