"""`podlife testbed`."""

import shlex
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from podlife_kit.cli.options import showing_progress
from podlife_kit.common.errors import PodlifeError

if TYPE_CHECKING:
    from podlife_kit.testbed.cluster.programs import Release

testbed_app = typer.Typer(help="Set up the private Kubernetes that experiments run on.", no_args_is_help=True)

Versions = Annotated[
    list[str] | None,
    typer.Option("--kubernetes", metavar="VERSION|NAME", help="Repeat for more. Default: 1.34 and 1.21."),
]
Mirror = Annotated[
    str | None,
    typer.Option(metavar="URL", help="Ask only this mirror of dl.k8s.io. Default: $PODLIFE_KUBERNETES_MIRROR."),
]

_HOW_TO_PLAY = """Kubernetes {version} is up. In another terminal:

export KUBECONFIG={kubeconfig}
export PATH={programs}:"$PATH"

Its only image is busybox, and nothing outside the cluster can be reached. For example:

kubectl create deployment web --image={image} -- sh -c 'hostname > /tmp/index.html; exec httpd -f -h /tmp'
kubectl expose deployment web --port=80
kubectl rollout status deployment web
kubectl exec deployment/web -- wget -qO- http://web
podlife check live:

The audit log tells who changed what: {audit_log}
Ctrl-C removes the cluster, and that log with it."""


@testbed_app.command()
def install(
    kubernetes: Versions = None,
    binaries: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Your own build: all programs or some, or their _output.")
    ] = None,
    name: Annotated[str | None, typer.Option("--as", metavar="NAME", help="What to call that build.")] = None,
    mirror: Mirror = None,
) -> None:
    """Get Kubernetes into your cache folder, and name the system packages still needed.

    What --binaries lacks comes from the release that it reports, or from the one that --kubernetes names.
    """
    from podlife_kit.testbed.cluster import dns
    from podlife_kit.testbed.cluster.own_builds import install_build

    with showing_progress():
        if binaries is None and name is None:
            for release in _releases(kubernetes):
                release.install(mirror)
        elif binaries is None or name is None or len(kubernetes or ()) > 1:
            raise PodlifeError("A build takes both --binaries DIR and --as NAME, and at most one --kubernetes.")
        else:
            install_build(binaries, name, kubernetes[0] if kubernetes else None, mirror)
        dns.install()
    doctor([name] if name else kubernetes)


@testbed_app.command()
def doctor(kubernetes: Versions = None) -> None:
    """Say what the testbed needs and what is missing. Exits 1 if anything is."""
    from podlife_kit.testbed.cluster.host import requirements

    needs = requirements(_releases(kubernetes))
    for need in needs:
        typer.echo(f"ok       {need.name}" if need.met else f"missing  {need.name}: {need.remedy}")
    raise typer.Exit(0 if all(need.met for need in needs) else 1)


@testbed_app.command()
def up(
    kubernetes: Annotated[
        str | None, typer.Option(metavar="VERSION|NAME", help="A release, or a build of your own. Default: 1.34.")
    ] = None,
    nodes: Annotated[int, typer.Option(min=1, max=9, help="How many nodes.")] = 2,
) -> None:
    """Start a cluster to play with, and print its KUBECONFIG. Ctrl-C removes it."""
    from podlife_kit.testbed.cluster.image import IMAGE
    from podlife_kit.testbed.cluster.private import private_cluster
    from podlife_kit.testbed.cluster.programs import CURRENT

    version = CURRENT if kubernetes is None else kubernetes
    with showing_progress(), private_cluster(version, nodes=nodes, audit="RequestResponse") as cluster:
        paths = {"kubeconfig": cluster.kubeconfig, "programs": cluster.kubectl.parent, "audit_log": cluster.audit_log}
        quoted = {name: shlex.quote(str(path)) for name, path in paths.items()}
        with suppress(KeyboardInterrupt):
            typer.echo(_HOW_TO_PLAY.format(version=version, image=IMAGE, **quoted))
            while True:
                time.sleep(1)
                cluster.require_no_crash()
    typer.echo("The cluster is gone.")


@testbed_app.command("list")
def list_releases(mirror: Mirror = None) -> None:
    """Show which releases and builds are installed, and which releases can be."""
    from podlife_kit.testbed.cluster.programs import Build, builds, installed, obtainable

    folders = installed()
    with showing_progress():
        releases = [*obtainable(mirror), *builds().values()]
    width = max((len(release.version) for release in releases), default=0)
    for release in releases:
        if folder := folders.get(release):
            size = sum(file.lstat().st_size for file in folder.rglob("*"))
            reports = f", reports {release.reported}" if isinstance(release, Build) else ""
            typer.echo(f"{release.version:<{width}}  installed  {size / 1e6:,.0f} MB in {folder}{reports}")
        else:
            typer.echo(f"{release.version:<{width}}  available")


@testbed_app.command()
def remove(
    kubernetes: Annotated[list[str], typer.Option(metavar="VERSION|NAME", help="Repeat for more.")],
) -> None:
    """Delete installed releases and builds. 1.31 stands for all its patches."""
    for release in _releases(kubernetes):
        for folder in release.remove():
            typer.echo(f"Removed {folder}")


def _releases(versions: list[str] | None) -> "list[Release]":
    from podlife_kit.testbed.cluster.programs import CURRENT, OLD, Release

    return [Release.named(version) for version in versions or (CURRENT, OLD)]
