"""Libraries of .NET and the JVM that hand an application's own types back."""


def test_entity_framework_options_json_and_moq(project):
    project("""
        #- Blog.cs
        using Microsoft.EntityFrameworkCore;
        using Microsoft.Extensions.Options;
        public class Blog { public void «def»Publish() {} }
        public class Post { public void Publish() {} }
        public class Store : DbContext {
            public DbSet<Blog> Blogs { get; set; }
            public DbSet<Post> Posts { get; set; }
            async void Run(IOptions<Blog> options) {
                (await Blogs.Include(x => x).AsNoTracking().FirstOrDefaultAsync(x => true)).«typed»Publish();
                (await Posts.FirstAsync()).Publish();
                (await Blogs.FindAsync(1)).«typed»Publish();
                foreach (var each in await Blogs.Where(x => true).ToListAsync()) each.«typed»Publish();
                this.Set<Blog>().Single().«typed»Publish();
                options.Value.«typed»Publish();
                new Moq.Mock<Blog>().Setup(x => x.«typed»Publish());
                System.Text.Json.JsonSerializer.Deserialize<Blog>("").«typed»Publish();
            }
        }
    """).assert_references()


def test_spring_jakarta_persistence_and_jackson(project):
    project("""
        #- Cart.java
        import com.fasterxml.jackson.databind.ObjectMapper;
        import jakarta.persistence.EntityManager;
        import org.springframework.context.ApplicationContext;
        import org.springframework.data.domain.Page;
        class Cart { void «def»total() {} }
        class Bill { void total() {} }
        class Till {
            void run(ApplicationContext beans, EntityManager manager, ObjectMapper mapper, Page<Cart> page) {
                beans.getBean(Cart.class).«typed»total();
                beans.getBean(Bill.class).total();
                manager.createQuery("", Cart.class).setMaxResults(1).getSingleResult().«typed»total();
                mapper.readValue("", Cart.class).«typed»total();
                page.getContent().get(0).«typed»total();
            }
        }
    """).assert_references()
