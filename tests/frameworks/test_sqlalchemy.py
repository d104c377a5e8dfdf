"""SQLAlchemy's queries, relationships and strings."""


def test_queries_and_relationships_give_their_model(project):
    project("""
        #- models.py
        from sqlalchemy import ForeignKey, select
        from sqlalchemy.orm import DeclarativeBase, Mapped, WriteOnlyMapped, mapped_column, relationship
        class Base(DeclarativeBase): ...
        class User(Base):
            posts: Mapped[list["Post"]] = relationship(back_populates="author")
            drafts: WriteOnlyMapped["Post"] = relationship(order_by="Post.«convention»title")
            title: Mapped[str]
        class Post(Base):
            «def»title: Mapped[str] = mapped_column()
            author: Mapped[User] = relationship(back_populates="posts")
        async def read(session, user: User, other):
            session.query(Post).filter_by(«convention»title="a")
            session.query(Post).join(User).filter_by(«none»title="a")
            session.query(Post).order_by().first().«typed»title
            session.get(Post, 1).«typed»title
            session.get(User, 1).«none»title
            (await session.execute(select(Post).where())).scalars().all()[0].«typed»title
            for post in session.scalars(user.drafts.select()): post.«typed»title
            user.posts[0].«typed»title
            user.posts[0].author.«none»title
            other.get(1).«name-only»title
    """).assert_references()


FLASK = """
    #- ext.py
    from flask_sqlalchemy import SQLAlchemy
    db = SQLAlchemy()
    #- models.py
    from ext import db
    class BlogUser(db.Model):
        «def»id = db.Column(db.Integer)
        posts = db.relationship("Post", backref="writer", lazy="dynamic")
    class Post(db.Model):
        id = db.Column(db.Integer)
        user_id = db.Column(db.ForeignKey("blog_user.«convention»id"))
        parent_id = db.Column(db.ForeignKey("post.«none»id"))
    BlogUser.query.get_or_404(1).«typed»id
    BlogUser.query.first().posts.first().writer.«typed»id
    for each in BlogUser.query.paginate().items: each.«typed»id
    Post.query.filter_by(«none»id=1)
"""


def test_flask_s_models(project):
    p = project(FLASK)
    p.assert_references()
    assert p.defined("writer") == ["models.py:4"]
    assert [each["line"] for each in p.everything("find_references", symbol="writer")] == [10]
    assert 4 in [each["line"] for each in p.everything("find_references", symbol="Post")]


def test_back_populates_uses_the_other_side(project):
    project("""
        #- team.py
        from sqlmodel import Relationship, SQLModel
        class Team(SQLModel, table=True):
            heroes: list["Hero"] = Relationship(back_populates="«convention»team")
        #- hero.py
        from sqlmodel import Relationship, SQLModel
        class Hero(SQLModel, table=True):
            «def»team: "Team" = Relationship(back_populates="heroes")
    """).assert_references()


def test_the_paths_in_a_join_that_is_a_string(project):
    project("""
        #- models.py
        from sqlalchemy import Column
        from sqlalchemy.orm import relationship
        class User:
            «def»email = Column()
        class Note:
            email = Column()
            owner = relationship(
                "User",
                primaryjoin="and_(User.«convention»email == Note.sender, "
                "Note.«none»email != None, "
                "User.«convention»email != None)",
                doc="The User.«none»email that wrote it",
            )
    """).assert_references()
