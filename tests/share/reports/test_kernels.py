import psutil

from podlife_kit.share.reports.kernels import Kernels


def evaluate(kernel, code, expression):
    client = kernel.blocking_client()
    reply = client.execute(code, user_expressions={"it": expression}, reply=True, timeout=120)
    client.stop_channels()
    return reply["content"]["user_expressions"]["it"]["data"]["text/plain"]


def test_a_shared_kernel_serves_again_without_its_variables_and_all_end(tmp_path):
    kernels = Kernels(tmp_path)
    with kernels.lend(is_shared=True) as first:
        assert evaluate(first, "floor = 3", "'floor' in globals()") == "True"
    with kernels.lend(is_shared=False) as private:
        assert private.pid != first.pid
    with kernels.lend(is_shared=True) as second:
        assert (second.pid, evaluate(second, "pass", "'floor' in globals()")) == (first.pid, "False")
    kernels.close()
    assert not psutil.pid_exists(first.pid)
    assert not psutil.pid_exists(private.pid)
