import pytest

SHOP = """
    #- src/Person.java
    package shop;
    import jakarta.persistence.*;
    @MappedSuperclass public class Person { private String lastName; private String name; }
    #- src/Owner.java
    package shop;
    import jakarta.persistence.*;
    import java.util.Set;
    @Entity public class Owner extends Person {
        @OneToMany(cascade = CascadeType.ALL,
                   mappedBy = "owner")
        @OrderBy("name")
        private Set<Pet> pets;
        @Column(name = "owner") private String label;
    }
    #- src/Pet.java
    package shop;
    import jakarta.persistence.*;
    @Entity public class Pet {
        @ManyToOne private Owner owner;
        private String name;
    }
    #- src/Owners.java
    package shop;
    import org.springframework.data.jpa.repository.*;
    public interface Owners extends JpaRepository<Owner, Long> {
        Owner findByLastNameStartingWith(String start);
        Owner findTop3ByPetsNameAndLabelOrderByLastNameDesc(String pet, String label);
        @Query("select o from Owner o left join fetch o.pets p " +
               "where p.name = :name")
        Owner findByName(String name);
        @Query(value = "select * from Owner o where o.lastName = :name", nativeQuery = true)
        Owner plain(String name);
    }
    #- src/Base.java
    package shop;
    import org.springframework.data.repository.CrudRepository;
    public interface Base<T> extends CrudRepository<T, Long> {}
    #- src/Pets.java
    package shop;
    public interface Pets extends Base<Pet> {
        long countByNameIgnoreCase(String name);
        boolean existsByOwner_Label(String label);
    }
    #- src/Clinic.java
    package shop;
    public interface Clinic { Pet findByName(String name); }
"""


@pytest.mark.parametrize(
    ("field", "places"),
    [
        ("Person.lastName", ["Owners.java:4", "Owners.java:5"]),
        ("Person.name", []),
        ("Owner.label", ["Owners.java:5", "Pets.java:4"]),
        ("Owner.pets", ["Owners.java:5", "Owners.java:6"]),
        ("Pet.name", ["Owner.java:7", "Owners.java:5", "Owners.java:7", "Pets.java:3"]),
        ("Pet.owner", ["Owner.java:6", "Pets.java:4"]),
    ],
)
def test_relations_and_repositories_use_the_fields_that_they_name(project, field, places):
    results = project(SHOP).everything("find_references", symbol=field)
    assert [(f"{each['path'][4:]}:{each['line']}", each["confidence"]) for each in results] == [
        (place, "convention") for place in places
    ]


def test_renaming_a_field_breaks_the_queries_that_still_name_it(project):
    p = project(SHOP)
    p.commit()
    p.edit("src/Pet.java", "String name", "String nickname")
    p.edit("src/Pets.java", "ByName", "ByNickname")
    broken = p.everything("change_impact", relation="broken")
    assert sorted((each["path"], each["line"]) for each in broken) == [
        ("src/Owner.java", 7),
        ("src/Owners.java", 5),
        ("src/Owners.java", 7),
    ]


def test_a_kotlin_repository_uses_a_constructors_property(project):
    project("""
        #- Blog.kt
        import jakarta.persistence.Entity
        import org.springframework.data.repository.CrudRepository
        @Entity class Article(
            var «def»slug: String,
        )
        interface Articles : CrudRepository<Article, Long> {
            fun «convention»findBySlug(wanted: String): Article?
        }
    """).assert_references()


def test_an_entity_managers_queries_and_named_ones_use_a_field(project):
    project('''
        #- Pet.java
        import jakarta.persistence.*;
        @NamedQuery(name = "Pet.named", query = "select p from Pet p where p.«convention»name = :name")
        @Entity public class Pet {
            private String «def»name;
        }
        #- Pets.java
        class Pets {
            void find(jakarta.persistence.EntityManager manager) {
                manager.createQuery("""
                    select p from Pet p, Vet v
                    where v.name = 'x' and v.id = 1
                    order by p.«convention»name""", Pet.class);
                log("p.name");
            }
        }
    ''').assert_references()
