import threading

from flask import Flask, current_app

from worker.job_runner import JobRunner

APP = Flask("lanes")


def test_a_job_is_called_until_it_finds_nothing_to_do():
    batches = [50, 3, 0, 7]

    JobRunner(APP, lambda: batches.pop(0)).run()

    assert batches == [7]


def test_nudges_during_a_run_make_one_more_run_and_never_a_second_at_once():
    calls = []

    def job():
        calls.append("begin")
        if len(calls) == 1:
            others = [threading.Thread(target=runner.run) for _ in range(20)]
            for other in others:
                other.start()
                other.join()
        calls.append("end")
        return 0

    runner = JobRunner(APP, job)
    runner.run()

    assert calls == ["begin", "end", "begin", "end"]


def test_a_job_that_fails_is_logged_and_runs_again_at_the_next_nudge(caplog):
    apps = []

    def job():
        apps.append(current_app.name)
        raise OSError("disk full")

    runner = JobRunner(APP, job)
    runner.run()
    runner.run()

    assert apps == ["lanes", "lanes"]
    assert "disk full" in caplog.text


def test_closing_stops_a_job_that_always_has_more_to_do():
    calls = []

    def job():
        calls.append(1)
        if len(calls) == 3:
            runner.close()
        return 1

    runner = JobRunner(APP, job)
    runner.run()
    runner.run()

    assert len(calls) == 3


def test_a_runner_that_no_one_nudges_runs_by_itself():
    ran = threading.Semaphore(0)
    runner = JobRunner(APP, lambda: ran.release() or 0)
    watcher = threading.Thread(target=runner.run_when_idle, args=(0.01,))
    watcher.start()

    assert all(ran.acquire(timeout=30) for _ in range(3))
    runner.close()
    watcher.join()
