/** A model that works out the steps of each node only once. The original must not be edited while this is in use. */
export function frozen(model) {
  const steps = [];
  const stepsFrom = (node) => {
    steps[node] ??= model.stepsFrom(node);
    return steps[node];
  };
  return Object.assign(Object.create(model), { stepsFrom });
}
