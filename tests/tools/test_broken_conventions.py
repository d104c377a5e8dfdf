"""What an edit breaks where only a framework's rule led to the symbol."""


def broken(p):
    found = p.everything("change_impact", relation="broken")
    return [(each["path"], each["line"], each["confidence"]) for each in found]


def test_a_renamed_field_leaves_its_hook_and_a_serializers_own_field_behind(project):
    p = project("""
        #- models.py
        from django.db import models
        class Cart(models.Model):
            code = models.CharField()
        #- forms.py
        from django import forms
        from rest_framework import serializers
        from models import Cart
        class CartForm(forms.ModelForm):
            class Meta:
                model = Cart
            def clean_code(self): ...
        class CartData(serializers.ModelSerializer):
            code = serializers.CharField()
            class Meta:
                model = Cart
                fields = ["code"]
            def validate_code(self, value): ...
    """)
    p.commit()
    p.edit("models.py", "code =", "label =")
    assert broken(p) == [("forms.py", 7, "convention"), ("forms.py", 12, "name-only")]
    p.edit("forms.py", "clean_code", "clean_label")
    assert broken(p) == [("forms.py", 12, "name-only")]


def test_a_default_template_that_is_renamed_and_not_just_given_another_format(project):
    p = project("""
        #- app/models/post.rb
        class Post < ActiveRecord::Base; end
        #- app/views/posts/_post.html.erb
        <p>a</p>
        #- app/views/home/index.html.erb
        <%= render Post.first %>
    """)
    p.commit()
    p.git("mv", "app/views/posts/_post.html.erb", "app/views/posts/_post.erb")
    assert broken(p) == []
    p.git("mv", "app/views/posts/_post.erb", "app/views/posts/_row.erb")
    assert broken(p) == [("app/views/home/index.html.erb", 1, "name-only")]


def test_a_value_that_leaves_an_enum(project):
    p = project("""
        #- job.rb
        class Job < ActiveRecord::Base
          enum :state, { open: 0, done: 1 }
        end
        #- use.rb
        Job.first.done?
        Job.first.open?
    """)
    p.commit()
    p.edit("job.rb", "done:", "ended:")
    assert broken(p) == [("use.rb", 1, "convention")]
