# The public names, for type checkers and for lazy_loader.

from .cluster.private import Cluster as Cluster
from .cluster.private import private_cluster as private_cluster
from .experiments.bisection import bisect as bisect
from .experiments.reproduction import Reproduction as Reproduction
from .experiments.reproduction import reproduce as reproduce
from .experiments.results import appearances as appearances
from .experiments.results import load_runs as load_runs
from .experiments.scenarios.scenario import Scenario as Scenario
from .experiments.stage import Stage as Stage
from .experiments.sweeping import sweep as sweep
from .hunt.captured import scenario_from as scenario_from
from .hunt.findings import load_hunt as load_hunt
from .hunt.hunting import run_hunt as run_hunt
from .hunt.shrinking import shrink as shrink
