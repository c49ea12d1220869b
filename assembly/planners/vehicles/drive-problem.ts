import { Kit } from '../../base/kit';
import { List } from '../../base/list';
import { Clearance } from './clearance';
import { Ground } from './ground';
import { Pose, Vehicle } from './vehicle';

/** What the searches from the two ends share: the question, and the best answer so far. */
@unmanaged
@final
export class DriveProblem {
  /** What `bestMoves` costs a search, which counts turning and reversing too. Infinity while there is no path. */
  bestCost: f64;
  /** A turn and a distance for each move, from the start on. */
  bestMoves: List<f64>;
  vehicle: Vehicle;
  ground: Ground;
  clearance: Clearance;
  start: Pose;
  goal: Pose;

  static create(kit: Kit, vehicle: Vehicle): DriveProblem {
    const problem = kit.make<DriveProblem>();
    problem.bestMoves = kit.list<f64>();
    problem.vehicle = vehicle;
    problem.ground = Ground.create(kit, vehicle);
    problem.clearance = Clearance.create(kit, vehicle);
    problem.start = kit.make<Pose>();
    problem.goal = kit.make<Pose>();
    return problem;
  }
}
