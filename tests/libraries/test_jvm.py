import zipfile

import pytest

from support.libraries import assert_leads, uses

CLOCK = {
    "org/sample/Clock.java": "package org.sample;\nimport org.parts.Hand;\nclass Clock {\n public Hand hand() {}\n}"
}
HAND = {"org/parts/Hand.java": "package org.parts;\npublic class Hand {\n public String name() {}\n}"}
APP = """
    #- src/main/java/App.java
    import org.sample.*;
    class App { Object now = new Clock().«hand»hand().«name»name(); }
"""


def archive(home, path, files):
    with zipfile.ZipFile(home.write(path, ""), "w") as written:
        for name, text in files.items():
            written.writestr(name, text)


def dependency(group, name, more=""):
    return f"<dependency><groupId>{group}</groupId><artifactId>{name}</artifactId>{more}</dependency>"


def test_maven_follows_properties_imported_versions_and_dependencies_of_dependencies(project, home):
    maven = ".m2/repository/org"
    for version in ("1.0", "2.0"):
        archive(home, f"{maven}/sample/clock/{version}/clock-{version}-sources.jar", CLOCK)
        archive(home, f"{maven}/parts/hand/{version}/hand-{version}-sources.jar", HAND)
    home.write(f"{maven}/sample/clock/2.0/clock-2.0.pom", dependency("org.parts", "hand", "<version>1.0</version>"))
    managed = "<dependencyManagement>{}</dependencyManagement>".format
    home.write(f"{maven}/sample/bom/7/bom-7.pom", managed(dependency("org.sample", "clock", "<version>2.0</version>")))
    imported = managed(dependency("org.sample", "bom", "<version>${bom}</version><scope>import</scope>"))
    clock = dependency("org.sample", "clock")
    pom = f"<project><properties><bom>7</bom></properties>{imported}<dependencies>{clock}</dependencies></project>"
    p = project(f"{APP}    #- pom.xml\n    {pom}\n")
    assert_leads(
        p,
        hand="clock-2.0-sources.jar!/org/sample/Clock.java:Clock.hand",
        name="hand-1.0-sources.jar!/org/parts/Hand.java:Hand.name",
    )
    at = f"{home.folder}/{maven}/parts/hand/1.0/hand-1.0-sources.jar!/org/parts/Hand.java:3"
    assert uses(p, "name", at) == {"src/main/java/App.java:2": "typed"}


@pytest.mark.parametrize(
    "build",
    [
        '#- build.gradle\n    def v = "2.0"\n    implementation "org.sample:clock:$v"',
        "#- build.gradle\n    api group: 'org.sample', name: 'clock', version: '2.0'",
        '#- gradle/libs.versions.toml\n    v = "2.0"\n    clock = { module = "org.sample:clock", version.ref = "v" }',
        "#- gradle.lockfile\n    org.sample:clock:2.0=runtimeClasspath",
    ],
    ids=["string", "map", "catalog", "lock"],
)
def test_gradle(project, home, build):
    for version in ("2.0", "3.0"):
        archive(
            home, f".gradle/caches/modules-2/files-2.1/org.sample/clock/{version}/a1/clock-{version}-sources.jar", CLOCK
        )
    assert_leads(project(f"{APP}    {build}\n"), hand="2.0-sources.jar!/org/sample/Clock.java:Clock.hand", name=None)


def test_a_damaged_jar_is_passed_over(project, home):
    home.write(".m2/repository/org/sample/clock/1/clock-1-sources.jar", "PK, and no more")
    assert_leads(project(f'{APP}    #- build.gradle\n    api "org.sample:clock:1"\n'), hand=None)


def test_the_jdk_and_kotlin(project, home, monkeypatch):
    jdk = {
        "java.base/java/util/List.java": "package java.util;\npublic interface List<E> extends Collection<E> {}",
        "java.base/java/util/Collection.java": "package java.util;\npublic interface Collection<E> { int size(); }",
    }
    archive(home, "jdk/lib/src.zip", jdk)
    monkeypatch.setenv("JAVA_HOME", str(home.folder / "jdk"))
    bell = {"commonMain/Bells.kt": "package org.ring\nclass Bell {\n  fun strike() {}\n}\n"}
    archive(home, ".m2/repository/org/ring/bell-jvm/1/bell-jvm-1-sources.jar", bell)
    p = project("""
    #- build.gradle.kts
    api("org.ring:bell:1")
    #- App.java
    class App { int f(java.util.List<App> all) { return all.«size»size(); } }
    #- Main.kt
    import org.ring.Bell
    fun f(bell: Bell) { bell.«strike»strike() }
    """)
    assert_leads(p, size="src.zip!/java.base/java/util/Collection.java:Collection.size", strike="Bells.kt:Bell.strike")
