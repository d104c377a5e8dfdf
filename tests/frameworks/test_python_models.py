"""Pydantic, marshmallow, WTForms and `TypedDict`."""


def test_a_pydantic_models_strings_and_copies_use_its_field(project):
    project("""
        #- app.py
        from pydantic import BaseModel, field_validator
        class User(BaseModel):
            «def»email: str
        class Admin(User):
            @field_validator("name", "«convention»email")
            @classmethod
            def lowered(cls, value): ...
        class Shop(BaseModel):
            email: str
            @field_validator("email")
            @classmethod
            def lowered(cls, value): ...
        user = Admin.model_validate({})
        user.«typed»email
        user.model_copy(update={"«convention»email": ""})
        user.model_copy(update={"name": "email"})
        user.model_dump(exclude={"«convention»email"})
        Shop.model_validate({}).model_copy().email
    """).assert_references()


def test_a_validator_of_the_projects_own_names_no_field(project):
    project("""
        #- app.py
        from marshmallow import Schema, fields, validates
        def validator(label): ...
        class Post(Schema):
            «def»title = fields.Str()
            @validates("«convention»title")
            def one(self, value): ...
            @validator("title")
            def other(self, value): ...
    """).assert_references()


def test_a_form_finds_its_validator_by_the_fields_name(project):
    project("""
        #- forms.py
        from flask_wtf import FlaskForm
        from wtforms import StringField
        class Login(FlaskForm):
            «def»name = StringField()
        class Signup(Login):
            def «convention»validate_name(self, field): ...
        class Other(FlaskForm):
            name = StringField()
            def validate_name(self, field): ...
    """).assert_references()


def test_the_keys_of_a_typed_dict_use_its_field(project):
    project("""
        #- bill.py
        from typing import TypedDict
        class Line(TypedDict):
            «def»amount: int
        def add(line: Line, other: dict[str, int]):
            line["«convention»amount"]
            line.get("«convention»amount")
            line.get("tax", "amount")
            other["amount"]
            copy: Line = {"«convention»amount": 1}
        add({"«convention»amount": 1}, {})
        add(find(), {"amount": 1})
    """).assert_references()
