"""Serde: the paths in its attributes' strings."""

CODE = """
    #- src/lib.rs
    mod usual {
        pub fn «def»port() -> u16 { 25 }
    }
    struct Relay {
        #[serde(default = "usual::«LABEL»port")]
        first: u16,
        #[cfg_attr(feature = "wire", serde(default = "crate::usual::«LABEL»port"))]
        second: u16,
        #[serde(rename = "«none»port")]
        third: u16,
    }
    #- Cargo.toml
    [dependencies]
"""


def test_a_path_in_a_string_is_a_use(project):
    project(CODE.replace("LABEL", "convention") + '    serde = "1"\n').assert_references()


def test_not_without_the_dependency(project):
    project(CODE.replace("LABEL", "none")).assert_references()
