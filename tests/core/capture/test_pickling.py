import pickle

import podlife_kit as pk


def test_a_capture_and_its_result_can_go_to_another_process():
    capture = pk.load("example:churn")
    result = pk.check(capture)
    its_capture, its_result = pickle.loads(pickle.dumps((capture, result)))
    assert its_result.verdicts["churn"] == "found"
    assert its_result.to_dict() == pk.check(its_capture).to_dict() == result.to_dict()
