package checkout;

import java.io.*;
import java.net.URL;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.cloud.client.discovery.DiscoveryClient;
import org.springframework.context.ApplicationContext;

/** A Spring app that tells a property, or calls a service by its name. The protocol is in support/driver-process.ts. */
@EnableAutoConfiguration
public class Checkout {
  static class Command {
    int id;
    String op;
    String name;
    String result;
  }

  public static void main(String[] args) throws Exception {
    com.google.gson.Gson gson = new com.google.gson.Gson();
    PrintStream out = System.out;
    System.setOut(System.err);
    ApplicationContext app = SpringApplication.run(Checkout.class, args);
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = in.readLine()) != null; ) {
      Command command = gson.fromJson(line, Command.class);
      if (command.op.equals("property")) command.result = app.getEnvironment().getProperty(command.name);
      else {
        URL url = app.getBean(DiscoveryClient.class).getInstances(command.name).get(0).getUri().toURL();
        command.result = new BufferedReader(new InputStreamReader(url.openStream())).readLine();
      }
      out.println(gson.toJson(command));
    }
    Runtime.getRuntime().halt(0);
  }
}
