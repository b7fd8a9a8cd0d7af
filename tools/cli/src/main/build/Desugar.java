import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.H_INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.H_INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Rewrites the jars of the core and the connectors so that lambdas are plain classes, and records
 * have plain {@code equals} and {@code hashCode}. The JVM otherwise links each of these at its
 * first use, even with a class-data archive, which takes a third of a short run. A second pass
 * changes nothing.
 */
final class Desugar {
  private static final Type OBJECT = Type.getType(Object.class);
  private static final Type OBJECTS = Type.getType(Objects.class);

  private final ClassNode host = new ClassNode();
  private final Map<String, byte[]> classes = new LinkedHashMap<>();

  public static void main(String[] arguments) throws IOException {
    Path home = Path.of(arguments[0]);
    PathMatcher own = home.getFileSystem().getPathMatcher("glob:{lib,connectors/*}/teckel-*.jar");
    try (Stream<Path> files = Files.walk(home, 3)) {
      for (Path jar : files.filter(file -> own.matches(home.relativize(file))).toList()) {
        rewrite(jar);
      }
    }
  }

  private static void rewrite(Path jar) throws IOException {
    Path next = Path.of(jar + ".next");
    try (ZipFile in = new ZipFile(jar.toFile());
        var out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(next)))) {
      for (ZipEntry entry : Collections.list(in.entries())) {
        byte[] bytes = in.getInputStream(entry).readAllBytes();
        Map<String, byte[]> files =
            entry.getName().endsWith(".class")
                ? new Desugar().classesOf(bytes)
                : Map.of(entry.getName(), bytes);
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
          ZipEntry copy = new ZipEntry(file.getKey());
          copy.setTimeLocal(entry.getTimeLocal());
          out.putNextEntry(copy);
          out.write(file.getValue());
        }
      }
    }
    Files.move(next, jar, StandardCopyOption.REPLACE_EXISTING);
  }

  private Map<String, byte[]> classesOf(byte[] bytes) {
    new ClassReader(bytes).accept(host, 0);
    for (MethodNode method : List.copyOf(host.methods)) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (instruction instanceof InvokeDynamicInsnNode site) {
          if (site.bsm.getName().equals("metafactory")) {
            method.instructions.set(site, lambda(site));
          } else if (site.bsm.getOwner().equals("java/lang/runtime/ObjectMethods")
              && !site.name.equals("toString")) {
            recordMethod(method, site);
          }
        }
      }
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    host.accept(writer);
    classes.put(host.name + ".class", writer.toByteArray());
    return classes;
  }

  /** Writes the lambda's class, and gives the call that makes an instance. */
  private MethodInsnNode lambda(InvokeDynamicInsnNode site) {
    Type self = Type.getObjectType(host.name + "$$Lambda" + classes.size());
    Type[] captured = Type.getArgumentTypes(site.desc);
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    String[] implemented = {Type.getReturnType(site.desc).getInternalName()};
    writer.visit(
        host.version,
        ACC_FINAL | ACC_SYNTHETIC,
        self.getInternalName(),
        null,
        OBJECT.getInternalName(),
        implemented);

    Method constructor = new Method("<init>", Type.VOID_TYPE, captured);
    GeneratorAdapter code = method(writer, ACC_PRIVATE, constructor);
    code.loadThis();
    code.invokeConstructor(OBJECT, Method.getMethod("void <init>()"));
    for (int i = 0; i < captured.length; i++) {
      writer.visitField(ACC_PRIVATE | ACC_FINAL, "c" + i, captured[i].getDescriptor(), null, null);
      code.loadThis();
      code.loadArg(i);
      code.putField(self, "c" + i, captured[i]);
    }
    end(code);

    Method factory = new Method("new$", site.desc);
    Method initializer = Method.getMethod("void <clinit>()");
    code = method(writer, ACC_STATIC, captured.length == 0 ? initializer : factory);
    code.newInstance(self);
    code.dup();
    code.loadArgs();
    code.invokeConstructor(self, constructor);
    // As on the JVM, a lambda that captures nothing is one object.
    if (captured.length == 0) {
      writer.visitField(
          ACC_PRIVATE | ACC_STATIC | ACC_FINAL, "ONE", self.getDescriptor(), null, null);
      code.putStatic(self, "ONE", self);
      end(code);
      code = method(writer, ACC_STATIC, factory);
      code.getStatic(self, "ONE", self);
    }
    end(code);

    Method bridge = bridge(site);
    code = method(writer, ACC_PUBLIC, new Method(site.name, site.bsmArgs[0].toString()));
    for (int i = 0; i < captured.length; i++) {
      code.loadThis();
      code.getField(self, "c" + i, captured[i]);
    }
    code.loadArgs();
    code.visitMethodInsn(
        INVOKESTATIC, host.name, bridge.getName(), bridge.getDescriptor(), isInterface());
    end(code);

    classes.put(self.getInternalName() + ".class", writer.toByteArray());
    return new MethodInsnNode(
        INVOKESTATIC, self.getInternalName(), factory.getName(), site.desc, false);
  }

  /** Adds the method that calls a lambda's target to the host, since that may be private. */
  private Method bridge(InvokeDynamicInsnNode site) {
    Type erased = (Type) site.bsmArgs[0];
    Handle target = (Handle) site.bsmArgs[1];
    Type[] actual = ((Type) site.bsmArgs[2]).getArgumentTypes();
    List<Type> given = new ArrayList<>(List.of(Type.getArgumentTypes(site.desc)));
    int captured = given.size();
    given.addAll(List.of(erased.getArgumentTypes()));
    Method bridge =
        new Method("call$" + classes.size(), erased.getReturnType(), given.toArray(Type[]::new));
    GeneratorAdapter code =
        method(host, ACC_STATIC | ACC_SYNTHETIC | (isInterface() ? ACC_PUBLIC : 0), bridge);

    Type owner = Type.getObjectType(target.getOwner());
    List<Type> wanted = new ArrayList<>(List.of(Type.getArgumentTypes(target.getDesc())));
    boolean constructs = target.getTag() == H_NEWINVOKESPECIAL;
    if (constructs) {
      code.newInstance(owner);
      code.dup();
    } else if (target.getTag() != H_INVOKESTATIC) {
      wanted.add(0, owner);
    }
    for (int i = 0; i < given.size(); i++) {
      code.loadArg(i);
      if (i >= captured) {
        convert(code, given.get(i), actual[i - captured]);
        convert(code, actual[i - captured], wanted.get(i));
      }
    }
    int opcode =
        switch (target.getTag()) {
          case H_INVOKESTATIC -> INVOKESTATIC;
          case H_INVOKEVIRTUAL -> INVOKEVIRTUAL;
          case H_INVOKEINTERFACE -> INVOKEINTERFACE;
          default -> INVOKESPECIAL;
        };
    code.visitMethodInsn(
        opcode, target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
    if (erased.getReturnType().getSort() != Type.VOID) {
      convert(
          code, constructs ? owner : Type.getReturnType(target.getDesc()), erased.getReturnType());
    }
    end(code);
    return bridge;
  }

  private static void convert(GeneratorAdapter code, Type from, Type to) {
    if (isPrimitive(from) && isPrimitive(to)) {
      code.cast(from, to);
    } else if (isPrimitive(from)) {
      code.valueOf(from);
    } else if (isPrimitive(to) && from.equals(Type.getType(Character.class))) {
      code.unbox(Type.CHAR_TYPE);
      code.cast(Type.CHAR_TYPE, to);
    } else if (isPrimitive(to)) {
      code.unbox(to);
    } else if (!from.equals(to)) {
      code.checkCast(to);
    }
  }

  /** Gives the same results as the JVM's own, which treats each component as its box does. */
  private void recordMethod(MethodNode method, InvokeDynamicInsnNode site) {
    method.instructions.clear();
    method.localVariables = null;
    GeneratorAdapter code = new GeneratorAdapter(method, method.access, method.name, method.desc);
    Handle[] fields = Arrays.copyOfRange(site.bsmArgs, 2, site.bsmArgs.length, Handle[].class);
    Type self = Type.getObjectType(host.name);
    if (site.name.equals("hashCode")) {
      code.push(0);
      for (Handle field : fields) {
        code.push(31);
        code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
        code.loadThis();
        boxed(code, self, field);
        code.invokeStatic(OBJECTS, Method.getMethod("int hashCode(Object)"));
        code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
      }
    } else {
      Label unequal = new Label();
      code.loadArg(0);
      code.instanceOf(self);
      code.ifZCmp(GeneratorAdapter.EQ, unequal);
      for (Handle field : fields) {
        code.loadThis();
        boxed(code, self, field);
        code.loadArg(0);
        code.checkCast(self);
        boxed(code, self, field);
        code.invokeStatic(OBJECTS, Method.getMethod("boolean equals(Object, Object)"));
        code.ifZCmp(GeneratorAdapter.EQ, unequal);
      }
      code.push(true);
      code.returnValue();
      code.mark(unequal);
      method.visitFrame(F_SAME, 0, null, 0, null);
      code.push(false);
    }
    end(code);
  }

  private static void boxed(GeneratorAdapter code, Type owner, Handle field) {
    code.getField(owner, field.getName(), Type.getType(field.getDesc()));
    code.valueOf(Type.getType(field.getDesc()));
  }

  private static GeneratorAdapter method(ClassVisitor owner, int access, Method method) {
    return new GeneratorAdapter(access, method, null, null, owner);
  }

  private static void end(GeneratorAdapter code) {
    code.returnValue();
    code.endMethod();
  }

  private static boolean isPrimitive(Type type) {
    return type.getSort() < Type.ARRAY;
  }

  private boolean isInterface() {
    return (host.access & ACC_INTERFACE) != 0;
  }
}
