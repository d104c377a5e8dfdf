"""XAML, as WPF, WinUI, MAUI and Avalonia write it."""

from cidx.languages.policy import Language

LANGUAGES = (Language(name="xaml", suffixes=(".xaml", ".axaml"), family="csharp"),)
