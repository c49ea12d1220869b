// Crowds in continuous space, beside DetourCrowd and navcat.

import { CrowdFigures } from '../../bindings/generators/crowd-figures.ts';
import { type CrowdScene, crowdScene, SCENE_AGENT, SCENE_STEP } from '../../bindings/generators/crowd-scenes.ts';
import { type CrowdContender, detourCrowd, navcatCrowd, ourCrowds, type RunningCrowd } from '../contenders/crowds.ts';
import { figure, quantile, table, timed } from '../report.ts';

const SEED = 1;
const UPDATES_PER_SECOND = Math.round(1 / SCENE_STEP);
const RACES: Record<string, { scene: () => CrowdScene; seconds: number }> = {
  circle: { scene: () => crowdScene('circle', SEED), seconds: 60 },
  doorway: { scene: () => crowdScene('doorway', SEED), seconds: 120 },
  'one-point': { scene: () => crowdScene('one-point', SEED), seconds: 30 },
  'pillars-1000': { scene: () => crowdScene('pillars', SEED, 1000), seconds: 60 },
  'pillars-5000': { scene: () => crowdScene('pillars', SEED, 5000), seconds: 150 },
};
/** Short enough that most agents are still walking at both sizes. */
const SCALING_SECONDS = 15;
/** A group has arrived within the disc of which its agents cover this share. */
const GROUP_DENSITY = 0.6;

const NOTES = `Times are in ms. They include giving the orders and finding the paths, and cover the updates until 95% have arrived.
An agent has arrived once it has been within its radius of its goal, or at one point within the disc that the group would fill to ${100 * GROUP_DENSITY}%.
Overlap is the deepest at any time, as a share of a diameter. The final speed is the agents' mean in the last update.\n`;

/** One contender on one scene. */
class Lane {
  readonly figures: CrowdFigures;
  readonly milliseconds: number[] = [];
  finalSpeed = 0;
  private readonly crowd: RunningCrowd;
  private updates = 0;

  constructor(
    readonly contender: CrowdContender,
    private readonly scene: CrowdScene,
  ) {
    this.crowd = contender.start(scene);
    this.figures = new CrowdFigures(scene.starts.length, SCENE_AGENT.radius);
  }

  get mean(): number {
    return this.milliseconds.reduce((sum, time) => sum + time, 0) / this.milliseconds.length;
  }

  advance(): void {
    const { crowd, figures } = this;
    const { goals, isGroup } = this.scene;
    const [, time] = timed(() => {
      if (!this.updates++) crowd.order();
      crowd.update();
    });
    // A crowd at rest costs little, and would flatter the mean.
    if (figures.secondsTo(0.95) === undefined) this.milliseconds.push(time);
    const at = crowd.positions();
    const reach = SCENE_AGENT.radius * (isGroup ? Math.sqrt(goals.length / GROUP_DENSITY) : 1);
    const isAtGoal = (id: number): boolean =>
      (at[2 * id] - goals[id].x) ** 2 + (at[2 * id + 1] - goals[id].y) ** 2 <= reach ** 2;
    figures.record(this.updates * SCENE_STEP, at, isAtGoal);
  }

  /** Measures the agents' speed in one more update, and frees the crowd. */
  finish(): void {
    const { crowd, scene } = this;
    const before = crowd.positions().slice();
    crowd.update();
    const after = crowd.positions();
    for (let at = 0; at < after.length; at += 2)
      this.finalSpeed += Math.hypot(after[at] - before[at], after[at + 1] - before[at + 1]);
    this.finalSpeed /= scene.starts.length * SCENE_STEP;
    crowd.dispose();
  }
}

/** Each turn is one simulated second. No garbage is collected between turns, since that would slow Detour's wrapper down. */
function runInTurns(lanes: readonly Lane[], seconds: number): readonly Lane[] {
  for (let second = 0; second < seconds; second++)
    for (const lane of lanes) for (let update = 0; update < UPDATES_PER_SECOND; update++) lane.advance();
  for (const lane of lanes) lane.finish();
  return lanes;
}

function reportRace(name: string, scene: CrowdScene, contenders: readonly CrowdContender[], seconds: number): string {
  const count = scene.starts.length;
  const entrants = contenders.filter(({ maxAgents = Infinity }) => count <= maxAgents);
  const lanes = runInTurns(
    entrants.map((contender) => new Lane(contender, scene)),
    seconds,
  );
  const detour = lanes.find(({ contender }) => contender === detourCrowd);
  const rows = lanes.map(({ contender, mean, milliseconds, figures, finalSpeed }) => [
    contender.name,
    ...[mean, quantile(milliseconds, 0.5), quantile(milliseconds, 0.99), detour && detour.mean / mean].map(figure),
    `${(Math.floor((1000 * figures.arrived) / count) / 10).toFixed(1)}%`,
    figures.secondsTo(0.95)?.toFixed(1) ?? '',
    `${(100 * figures.overlap).toFixed(0)}%`,
    finalSpeed.toFixed(2),
  ]);
  const times = ['Mean', 'Median', '99th percentile', 'Times as fast as Detour'];
  return table([[`${name}, ${seconds} s`, ...times, 'Arrived', 'Seconds to 95%', 'Overlap', 'Final speed'], ...rows]);
}

function reportGrowth(contenders: readonly CrowdContender[], seconds: number): string {
  const scenes = [5000, 20_000].map((count) => crowdScene('pillars', SEED, count));
  const rows = contenders.map((contender) => {
    const [small, large] = runInTurns(
      scenes.map((scene) => new Lane(contender, scene)),
      seconds,
    );
    return [contender.name, ...[small.mean, large.mean, large.mean / small.mean].map(figure)];
  });
  return table([[`scaling among pillars, ${seconds} s`, 'Mean, 5,000 agents', 'Mean, 20,000', 'Ratio'], ...rows]);
}

/** `scenes` and `only` are patterns for the names of scenes and contenders. `seconds` replaces each scene's own length. */
export function reportCrowds(scenes: string, only: string, seconds: number | undefined): void {
  const contenders = [...ourCrowds, detourCrowd, navcatCrowd].filter(({ name }) => name.match(only));
  const all = [...Object.keys(RACES), 'scaling'];
  const names = all.filter((name) => name.match(scenes));
  if (!contenders.length) throw new Error(`No crowd matches --only ${only}`);
  if (!names.length) throw new Error(`No scene matches --maps ${scenes}: the scenes are ${all.join(', ')}`);
  // The engine optimises each contender's code during this run.
  reportRace('warm-up', crowdScene('pillars', SEED, 200), contenders, 5);
  console.log(NOTES);
  for (const name of names) {
    const race = RACES[name];
    const ours = contenders.filter((contender) => ourCrowds.includes(contender));
    if (race) console.log(reportRace(name, race.scene(), contenders, seconds ?? race.seconds));
    else if (ours.length) console.log(reportGrowth(ours, seconds ?? SCALING_SECONDS));
  }
}
