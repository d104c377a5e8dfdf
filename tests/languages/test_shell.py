"""Shell and Bats: outlines and references."""

import pytest

from support.outlines import doc_of, outline_of


def test_outline(project):
    p = project("""
        #- bin/deploy
        #!/usr/bin/env bash
        export TARGET=prod
        # Says hello.
        greet() {
          local name=1
        }
        function log::warn { :; }
        #- test/deploy.bats
        setup() { :; }
        @test "greets by name" {
          run greet
        }
    """)
    assert outline_of(p, "bin/deploy") == ["variable TARGET 2-2", "function greet 4-6", "function log::warn 7-7"]
    assert outline_of(p, "test/deploy.bats") == ["function setup 1-1", "test greets by name 2-4"]
    assert doc_of(p, "greet") == "Says hello."


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(
            """
            #- lib/util.sh
            «def»cleanup() { :; }
            trap «exact»cleanup EXIT
            unset -f «exact»cleanup
            echo "cleanup" $«name-only»cleanup # cleanup
            #- run.sh
            source "$(dirname "$0")/lib/util.sh"
            x=$(«import»cleanup)
            #- own.sh
            cleanup() { :; }
            «none»cleanup
            #- loose.sh
            «name-only»cleanup
            #- test/util.bats
            load ../lib/util.sh
            @test "cleans" {
              run «import»cleanup
            }
            """,
            id="a function",
        ),
        pytest.param(
            """
            #- a.sh
            «def»COUNT=1
            f() { local «none»COUNT=2; echo $COUNT; }
            g() { echo "${«exact»COUNT:-0}"; }
            h() { «exact»COUNT=3; }
            """,
            id="a variable",
        ),
    ],
)
def test_references(project, text):
    project(text).assert_references()
