"""The types of what RSpec's helpers and FactoryBot's factories give."""


def test_a_method_through_factories_and_lets(project):
    project("""
        #- app/models/story.rb
        class Story
          def «def»publish; end
        end
        class Note
          def publish; end
        end
        #- spec/factories.rb
        FactoryBot.define do
          factory :story
          factory :draft, parent: :story
          factory :memo, class: "Note"
        end
        #- spec/story_spec.rb
        describe Story do
          let(:draft) { create(:draft) }
          subject { described_class.new }
          it "publishes" do
            draft.«typed»publish
            subject.«typed»publish
            FactoryBot.create_list(:story, 2).first.«typed»publish
            build(:memo).«none»publish
            build(:other).«name-only»publish
          end
        end
    """).assert_references()


def test_a_stub_names_a_method_of_its_subject(project):
    project("""
        #- lib/all.rb
        class Cart
          def «def»fetch; end
        end
        class Till
          def self.fetch; end
        end
        ENV.«none»fetch("HOME")
        #- spec/cart_spec.rb
        describe Cart do
          it "fetches" do
            expect(Cart.new).to receive(:«convention»fetch).with(1).once
            allow_any_instance_of(Cart).to receive(:«convention»fetch)
            expect(Till).not_to have_received(:«none»fetch)
            expect(other).to receive(:«name-only»fetch)
          end
        end
    """).assert_references()


def test_a_predicate_matcher_may_call_its_method(project):
    project("""
        #- lib/cart.rb
        class Cart
          def «def»has_stock?
          end
        end
        #- spec/cart_spec.rb
        RSpec.describe Cart do
          it { is_expected.to «name-only»have_stock }
          it { is_expected.to be_stock }
        end
    """).assert_references()
