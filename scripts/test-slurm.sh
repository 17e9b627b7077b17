#!/usr/bin/env bash
# Runs the study in examples/slurm on a Slurm of one node, requeues a task, and compares the result
# with a local run. It also checks the limits on SHARDS. It needs build/puzzlebench, and root or sudo.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/packages.sh

# In namespaces of its own, Slurm is out of the network's reach, which lets it do without
# authentication, and the kernel ends every daemon and job when this script ends.
if [[ ${1-} != --inside ]]; then
  require_packages "${SLURM_PACKAGES[@]}"
  exec "${AS_ROOT[@]}" unshare --net --uts --pid --mount-proc --fork --kill-child \
    scripts/test-slurm.sh --inside
fi
if (($$ != 1)); then
  echo "Usage: $0" >&2
  exit 2
fi

readonly program=$PWD/build/puzzlebench examples=$PWD/examples/slurm
work=$(mktemp -d)
trap '{ jobs -p | xargs -r kill -KILL; wait; } 2>/dev/null; rm -rf "$work"' EXIT
trap 'exit 130' INT TERM
trap 'fail "line $LINENO"' ERR
cd "$work"

fail() {
  tail -n 20 "$work"/{slurm/*.log,study/logs/*} >&2 || true
  echo "FAILED: $*" >&2
  exit 1
}

# The limit only ends a test that would hang.
await() {
  local deadline=$((SECONDS + 600))
  until "$@"; do
    ((SECONDS < deadline)) || fail "waiting for: $*"
    sleep 0.2
  done
}

start_slurm() {
  hostname node
  ip link set lo up
  # Slurm resolves no name, not even an address, on a machine that has only the loopback one.
  ip link add near type veth peer name far
  ip address add 127.1.0.1/32 dev near
  ip link set near up

  mkdir -p slurm/{state,spool}
  export SLURM_CONF=$work/slurm/slurm.conf
  cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=node(127.0.0.1)
AuthType=auth/none
CredType=cred/none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
MailProg=/bin/true
StateSaveLocation=$work/slurm/state
SlurmdSpoolDir=$work/slurm/spool
SlurmctldPidFile=$work/slurm/slurmctld.pid
SlurmdPidFile=$work/slurm/slurmd.pid
# Start jobs, requeued ones too, without delay, but be patient with a busy machine.
SchedulerParameters=sched_interval=1,batch_sched_delay=0,sched_min_interval=0
AuthInfo=cred_expire=5
MessageTimeout=60
BatchStartTimeout=60
MinJobAge=0
SlurmdParameters=config_overrides
NodeName=node NodeAddr=127.0.0.1 CPUs=6
PartitionName=all Nodes=node Default=YES
CONF
  slurmctld -D >slurm/slurmctld.log 2>&1 &
  slurmd -D >slurm/slurmd.log 2>&1 &
  await node_is_idle
}

node_is_idle() { [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]; }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }
holds_or_ended() { [[ -e holding ]] || queue_is_empty; }
has_setting() { [[ $(scontrol show config 2>/dev/null) == *"$1"* ]]; }

# expect_refusal SHARDS MESSAGE checks that nothing is submitted, and that no folder is made.
expect_refusal() {
  local status=0
  SHARDS=$1 PUZZLEBENCH=$program "$examples/submit.sh" refused 2>refusal.txt || status=$?
  [[ $status == 2 && $(<refusal.txt) == *"$2"* ]] || fail "SHARDS=$1 gave $status: $(<refusal.txt)"
  if [[ -e refused ]] || ! queue_is_empty; then fail "SHARDS=$1 left something behind"; fi
}

# The first attempt of the benchmark's first task stops once it has kept a result, and so is sure
# to be under way when it is requeued.
cat >puzzlebench <<SCRIPT
#!/usr/bin/env bash
if [[ \$1 != bench || \$SLURM_ARRAY_TASK_ID != 1 || -e $work/holding ]]; then
  exec "$program" "\$@"
fi
"$program" "\$@" &
until grep -qs real_time runs/part-0001.json; do kill -0 \$! || exit; sleep 0.02; done
kill -STOP \$!
grep -Eo '"real_time": ?[0-9.]{1,8}' runs/part-0001.json | head -n 1 >"$work/kept"
touch "$work/holding"
sleep infinity
SCRIPT
chmod +x puzzlebench

export PUZZLE=bricks SHARDS=2 CPUS=2
export GENERATE='--family sparse --shots 2 --count 501 --seed 7'
export BENCH='--dataset instances --variant pruned,fast --seconds 2'

start_slurm
expect_refusal 0 "from 1 to 9999"
expect_refusal 1001 "allows 1000 tasks"
# The study below has exactly as many shards as this lower limit allows.
sed -i "s/^SchedulerParameters=/&max_array_tasks=$SHARDS,/" "$SLURM_CONF"
scontrol reconfigure
await has_setting max_array_tasks
expect_refusal $((SHARDS + 1)) "allows $SHARDS tasks"

PUZZLEBENCH=$work/puzzlebench "$examples/submit.sh" study >jobs.txt
task=$(awk '$1 == "bench" { print $2 "_1" }' jobs.txt)
await holds_or_ended
[[ -e holding ]] || fail "the benchmark never started"
[[ $(squeue --noheader --states=running | wc -l) == 1 ]] || fail "the benchmark shares its node"
scontrol requeue "$task"
await queue_is_empty
[[ $(scontrol show job "$task") == *Restarts=1* ]] || fail "$task did not run twice"
[[ $(squeue --noheader --states=all --format=%T | sort -u) == COMPLETED ]] || fail "a job failed"
grep -qFf kept study/runs/part-0001.json || fail "$task lost its first timing"

read -ra generate <<<"$GENERATE"
read -ra bench <<<"$BENCH"
cd study
"$program" generate bricks "${generate[@]}" | "$program" solve bricks >local.txt
# The benchmark must have used all 6 CPUs of the node, and not just $CPUS.
"$program" bench bricks "${bench[@]}" --threads 2,4,6 -o local.json &>logs/local.log
"$program" report local.json -o local.csv
cd ..
cmp study/local.txt study/answers.txt || fail "the answers differ from a local run's"
rows() { cut -d, -f1-5 "$1" | sort; }
diff <(rows study/local.csv) <(rows study/report.csv) || fail "the rows differ from a local run's"
[[ -s study/report.html ]] || fail "there is no report"

# Thread counts that BENCH names replace those of the node.
arguments=$(PUZZLEBENCH='echo' BENCH='--threads 3' SLURM_ARRAY_TASK_ID=1 SLURM_CPUS_ON_NODE=6 \
  "$examples/bench.sh")
[[ $arguments == *"--threads 3 --shard"* ]] || fail "BENCH did not set the threads: $arguments"
echo "The study ran under Slurm, and agrees with a local run."
