"""The methods that Lombok generates, and the names in MyBatis' mappers."""


def test_generated_methods_use_their_field(project):
    project("""
        #- Keeper.java
        import lombok.*;
        @Data @Builder
        class Keeper {
            private boolean «def»active;
            private Keeper boss;
            boolean idle() { return !«convention»isActive(); }
        }
        #- Gate.java
        class Gate { boolean isActive() { return true; } }
        #- Rota.java
        class Rota {
            void plan(Keeper keeper, Gate gate, java.util.List<Keeper> all) {
                keeper.getBoss().«convention»setActive(true);
                Keeper.builder().boss(keeper).«convention»active(true);
                Keeper.builder().build().«convention»isActive();
                all.stream().filter(Keeper::«convention»isActive);
                gate.«none»isActive();
                lost().«name-only»isActive();
            }
        }
    """).assert_references()


def test_an_accessor_that_is_switched_off_or_written_out_is_not_generated(project):
    project("""
        #- Keeper.java
        import lombok.*;
        @Getter @Setter
        class Keeper {
            @Setter(AccessLevel.NONE) private String «def»name;
            String getName() { return ""; }
        }
        class Rota { void plan(Keeper keeper) { keeper.«none»getName(); } }
    """).assert_references()


MAPPER = """
    #- lib/Loan.java
    package lib;
    public class Loan { Book book; String title; }
    #- lib/Book.java
    package lib;
    public class Book { String «def»title; }
    #- lib/Loans.java
    package lib;
    interface Loans {
        void add(Book book);
        void addAll(int shelf, java.util.List<Book> books);
        Loan find(String title);
    }
    #- Loans.xml
    <mapper namespace="lib.Loans">
      <resultMap id="whole" type="lib.Loan">
        <result property="«none»title" column="title"/>
        <association property="book">
          <result property="«convention»title"/>
        </association>
      </resultMap>
      <sql id="set">#{«name-only»title}</sql>
      <insert id="add">
        <if test="«convention»title != null">title</if>
        <!-- #{title} -->
        values (#{«convention»title,jdbcType=VARCHAR})
      </insert>
      <insert id="addAll"><foreach collection="books" item="b">#{b.«convention»title}</foreach></insert>
      <select id="find" resultMap="whole">where title = #{«none»title}</select>
    </mapper>
"""


def test_a_mapper_names_properties_methods_and_result_maps(project):
    p = project(MAPPER)
    p.assert_references()
    assert p.defined("find") == ["lib/Loans.java:5"]
    assert [each["name"] for each in p.everything("outline_file", path="Loans.xml")][:3] == [
        "whole",
        "set",
        "insert add",
    ]
    for symbol, line in (("Loans.find", 15), ("whole", 15), ("lib.Loans", 1)):
        assert [(each["path"], each["line"]) for each in p.everything("find_references", symbol=symbol)] == [
            ("Loans.xml", line)
        ]


def test_a_builder_adds_one_item_under_the_singular_name(project):
    project("""
        #- Zoo.java
        import lombok.*;
        @Builder
        class Zoo { @Singular private java.util.List<String> «def»cages; }
        #- Plan.java
        class Plan {
            Object one() { return Zoo.builder().«convention»cage("a"); }
            Object none() { return Zoo.builder().«convention»clearCages(); }
        }
    """).assert_references()


def test_a_mapper_s_annotations_name_properties(project):
    project("""
        #- shop/Books.java
        package shop;
        import org.apache.ibatis.annotations.*;
        class Book { String «def»title; }
        class Shelf { String title; }
        interface Books {
            @Select("select * from books where title = #{«convention»title}")
            Book like(Book book);
            @Update("update shelves set name = #{«none»title}")
            void name(Shelf shelf);
            @Results(@Result(property = "«name-only»title", column = "t"))
            Book first();
        }
    """).assert_references()


def test_a_statement_s_full_name_uses_its_method(project):
    project("""
        #- shop/Books.java
        package shop;
        import org.apache.ibatis.session.SqlSession;
        interface Books { Object «def»find(); }
        class Dao {
            Object a(SqlSession s) { return s.selectOne("shop.Books.«convention»find"); }
            Object b(SqlSession s) { return s.selectOne("shop.Other.«none»find"); }
        }
    """).assert_references()
