// Lays out docs/api.md from the public declarations and their doc comments.

import { closureOf, ENTRIES, exportsOf } from './declarations.js';

/**
 * The sections for the main entry point. Each lists its exports in reading order. An algorithm need not be listed: it goes to
 * the first section whose `returns` matches its return type. Nor need the options of a function, which follow it.
 */
const TOPICS = [
  {
    title: 'Grids and hexes',
    guide: 'grids.md',
    names: `hasLineOfSight smoothPath Grid HexGrid LayeredGrid CellMap GridOptions HexGridOptions GridUnit Terrain Costs Point
      FloorPoint Rect`,
  },
  { title: 'Graphs', guide: 'graphs.md', names: 'Graph GraphOptions Edge' },
  { title: 'Navigation meshes', guide: 'meshes.md', names: 'NavMesh MeshUnit MeshQuery LinkOptions PathLink' },
  {
    title: '3D navigation meshes',
    guide: 'meshes-3d.md',
    names: 'NavMesh3D BakeOptions GeometryOptions Geometry Volume Point3',
  },
  {
    title: 'Queries and planners',
    guide: 'queries.md',
    names: `Pathfinder Path Query GoalOptions PathBatch Coordinates NavMap Planner PlannerOptions Strategy StrategyFor NodeUse
      Heuristic`,
  },
  {
    title: 'Ranges and flow fields',
    guide: 'queries.md#ranges',
    names: 'findReachable findRandomReachable findNearestWalkable createFlowField Reachable FlowField',
  },
  { title: 'Frame budgets', guide: 'frame-budgets.md', names: 'createSearchQueue Task Budget SearchQueue' },
  { title: 'Crowds', guide: 'crowds.md', names: 'createCrowd Crowd CrowdAgentOptions' },
  {
    title: 'Many agents on cells',
    guide: 'agents.md',
    names: `createFleet planAgents startAgents checkPlan findChokepoints createTactics Fleet AgentPlan PlanFault GroupMove
      Tactics`,
    returns: /'agents'/,
  },
  { title: 'Navigators', guide: 'navigators.md', names: 'createNavigator Navigator', returns: /'navigator'/ },
  {
    title: 'Vehicles',
    guide: 'vehicles.md',
    names: 'createDriver Driver Follower Vehicle Pose DrivePose',
    returns: /'vehicle'/,
  },
  {
    title: 'Searching without a map',
    guide: 'algorithms.md#searching-without-a-map',
    names: 'searchStates StateProblem',
  },
  { title: 'Algorithms only for meshes', guide: 'meshes.md#planners', returns: /^StrategyFor<'mesh'>/ },
  { title: 'Algorithms for planners', guide: 'choosing.md', returns: /^StrategyFor/ },
  { title: 'Heuristics', guide: 'algorithms.md', returns: /^Heuristic/ },
  { title: 'Errors', guide: 'limits.md', names: 'WayfastError' },
];
const GUIDES = { 'wayfast/formats': 'formats.md', 'wayfast/pool': 'pool.md', 'wayfast/inspect': 'playground.md' };

const code = (text) => `\`${text}\``;
const row = (...cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
const anchorOf = (title) => `#${title.toLowerCase().replaceAll('/', '').replaceAll(' ', '-')}`;
const describe = ({ doc, notes }) => [doc.replaceAll(' - `', '<br>• `'), ...notes].filter(Boolean).join('<br>');

/** Splits the code of a function or a member into its call, without the parameters' types, and its type. */
function signatureOf(declaration) {
  const text = declaration.replace(/^(function|readonly) |;$/g, '');
  const [name] = /^(?:static )?\w+\??/.exec(text);
  let [call, depth, isType] = [name, 0, false];
  for (let at = name.length; at < text.length; at++) {
    const sign = text[at];
    if (sign === ':' && depth === 0) return { call, type: text.slice(at + 2) };
    if (sign === ':' && depth === 1) isType = true;
    if (depth === 1 && ',)'.includes(sign)) isType = false;
    if ('(<{['.includes(sign)) depth++;
    if (')>}]'.includes(sign) && text[at - 1] !== '=') depth--;
    if (!isType && (call !== name || sign === '(')) call += sign;
  }
  return { call, type: '' };
}

/** The keys of a function's last parameter, if its type is written out in place and so has no section of its own. */
function spellOutOptions(call, declaration) {
  const [, members] = /(?:options|query|shape)\??: \{ ([^{}]*) \}\):/.exec(declaration) ?? [];
  const keys = members?.split('; ').map((member) => /^\w+\??/.exec(member)[0]);
  return keys ? call.replace(/\w+(\??\))$/, `{ ${keys.join(', ')} }$1`) : call;
}

function tableOf(headings, declarations) {
  const rows = declarations.map((one) => {
    const text = one.head ?? one.code;
    const { call, type } = signatureOf(text);
    const shown = type.replace(/^StrategyFor<.*/, 'Strategy');
    return row(code(spellOutOptions(call, text)), shown && shown !== 'void' ? code(shown) : '', describe(one));
  });
  return rows.length ? ['', row(...headings), '|---|---|---|', ...rows] : [];
}

function inheritanceOf(head) {
  const [, bases = ''] = /^\w+ \w+(?:<.*?>)? extends (.*?)(?: implements .*)?$/.exec(head) ?? [];
  const [, base] = /^(?!Pick|Omit|Serving|Error)(\w+)/.exec(bases.replace('BaseMap', 'NavMap')) ?? [];
  const [, owner, picked] = /(?:^|, )Pick<(\w+)(?:<\w+>)?, ('[^>]*)>$/.exec(bases) ?? [];
  const parts = base ? [`the members of [${code(base)}](${anchorOf(base)})`] : [];
  if (picked) {
    const keys = picked.match(/\w+/g).map(code).join(', ');
    parts.push(`these members of [${code(owner)}](${anchorOf(owner)}): ${keys}`);
  }
  return parts.length ? ` It also has ${parts.join(', and ')}.` : '';
}

function sectionOf({ title, guide, declarations }) {
  const lines = ['', `## ${title}`, '', `See also [the manual](${guide}).`];
  const functions = declarations.filter(({ kind }) => kind === 'function');
  lines.push(...tableOf(['Function', 'Returns', 'Description'], functions));
  for (const { kind, name, head, doc, members } of declarations) {
    if (kind === 'function') continue;
    lines.push('', `### ${code(name)}`, '', `${doc}${inheritanceOf(head)}`);
    if (kind === 'type' && head.length < 100) lines.push('', code(head.slice(0, -1)));
    // `call` exists only to make the compiler refuse an algorithm that has not been called.
    const shown = members.filter((member) => !member.code.startsWith('readonly call?'));
    lines.push(...tableOf(['Member', 'Type or result', 'Description'], shown));
  }
  return lines;
}

function mainSections() {
  const exported = exportsOf('wayfast');
  const cellMap = closureOf(exported).find(({ name }) => name === 'CellMap');
  const all = [...exported, { ...cellMap, doc: `${cellMap.doc} This base class is not exported.` }];
  const unplaced = new Map(all.map((one) => [one.name, one]));
  const take = (names) => names.flatMap((name) => [unplaced.get(name)].filter(() => unplaced.delete(name)));
  const sections = TOPICS.map((topic) => ({ ...topic, declarations: take(topic.names?.split(/\s+/) ?? []) }));
  for (const { returns, declarations } of sections) {
    const fits = ({ kind, head }) => kind === 'function' && returns?.test(signatureOf(head).type);
    declarations.push(...take([...unplaced.values()].filter(fits).map(({ name }) => name)));
    declarations.push(...take(declarations.flatMap(({ head }) => head.match(/\w+Options\b/g) ?? [])));
  }
  if (unplaced.size) throw new Error(`Add these exports to a section of TOPICS: ${[...unplaced.keys()].join(', ')}`);
  return sections;
}

export function apiReference() {
  const others = Object.keys(ENTRIES).filter((entry) => entry !== 'wayfast');
  const sections = [
    ...mainSections(),
    ...others.map((entry) => ({ title: entry, guide: GUIDES[entry], declarations: exportsOf(entry) })),
  ];
  const lines = [
    '# API reference',
    '',
    'This page lists every export, by topic. Import them from `wayfast`, except for those in the last three sections. It is generated from',
    'the doc comments, which your editor shows together with the types of the parameters, the errors and examples.',
    '',
    'In the types, `P` is a point of the map: `{ x, y }`, with a `floor` or a `z` where the map has one, or a number on a graph. `U` is its',
    'kind of unit, and `Q` its query options. A name that ends in `?` is optional. A *stale* planner has an index that is out of date, and',
    'answers correctly but more slowly until you call `refresh()`.',
    '',
    ...sections.map(({ title }) => `- [${title}](${anchorOf(title)})`),
    ...sections.flatMap(sectionOf),
  ];
  return `${lines.join('\n')}\n`;
}
