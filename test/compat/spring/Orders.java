package orders;

import java.util.*;
import java.util.concurrent.CopyOnWriteArrayList;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.context.properties.*;
import org.springframework.cloud.context.config.annotation.RefreshScope;
import org.springframework.cloud.context.environment.EnvironmentChangeEvent;
import org.springframework.cloud.context.scope.refresh.RefreshScopeRefreshedEvent;
import org.springframework.context.annotation.*;
import org.springframework.context.event.EventListener;

/** An ordinary app that takes `shop.greeting` in each of the three usual ways. */
@Configuration
@EnableAutoConfiguration
@EnableConfigurationProperties(Orders.Shop.class)
public class Orders {
  public static class Greeter {
    @Value("${shop.greeting:}") private String greeting;

    public String greeting() { return greeting; }
  }

  @ConfigurationProperties("shop")
  public static class Shop {
    private String greeting;
    private List<String> tags;

    public void setGreeting(String greeting) { this.greeting = greeting; }

    public void setTags(List<String> tags) { this.tags = tags; }
  }

  /** The keys that each finished refresh reported. */
  private final List<Set<String>> refreshes = new CopyOnWriteArrayList<>();
  private Set<String> reported;

  @Bean Greeter plain() { return new Greeter(); }

  @Bean @RefreshScope Greeter scoped() { return new Greeter(); }

  @EventListener void changed(EnvironmentChangeEvent event) { reported = new TreeSet<>(event.getKeys()); }

  @EventListener void refreshed(RefreshScopeRefreshedEvent event) { refreshes.add(reported); }

  Map<String, Object> describe(org.springframework.context.ApplicationContext context) {
    Map<String, Object> beans = new LinkedHashMap<>();
    beans.put("refreshes", new ArrayList<>(refreshes));
    beans.put("plain", context.getBean("plain", Greeter.class).greeting());
    beans.put("scoped", context.getBean("scoped", Greeter.class).greeting());
    beans.put("bound", context.getBean(Shop.class).greeting);
    beans.put("tags", context.getBean(Shop.class).tags);
    return beans;
  }
}
